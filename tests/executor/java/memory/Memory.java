import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Methods that read, write, allocate and lock. Prints what the JVM answers for each call. */
public class Memory {
    static final class Mixed {
        boolean z; byte b; char c; short s; int i; long j; float f; double d; Mixed next;
        volatile int v;
    }

    interface Named { int id(); }
    interface Sized {}
    static class Shape { int sides; }
    static class Square extends Shape implements Named { int edge; public int id() { return edge; } }
    static final class Tile extends Square implements Sized { public int id() { return -edge; } }
    static final class Disc extends Shape implements Sized { long radius; }

    static boolean[] booleans(boolean[] a) { boolean[] r = new boolean[a.length]; for (int i = 0; i < a.length; i++) r[i] = !a[i]; return r; }
    static byte[] bytes(byte[] a) { for (int i = 1; i < a.length; i++) a[i] += a[i - 1] >> 1; return a; }
    static int chars(char[] a) { int h = 0; for (int i = 0; i < a.length; i++) { h = h * 31 + a[i]; a[i] -= 98; h += a[i]; } return h; }
    static long shorts(short[] a) { long s = 0; for (short x : a) s += x * (long) (x & 0xffff); return s; }
    static long[] longs(long[] a) { long[] r = {a[0], a.length, a[a.length - 1] << 33}; a[0] = 7; return r; }
    static float[] floats(float[] a, float k) { for (int i = 0; i < a.length; i++) a[i] = a[i] * k + i; return a; }
    static double doubles(double[] a, double[] b) { double s = 0; for (int i = 0; i < a.length; i++) s += a[i] * b[i]; return s; }
    static int swap(int[] a, int i, int j) { int x = a[i]; a[i] = a[j]; a[j] = x + 1; return x * 100 + a[i]; }
    static int stale(int[] a, int n) { int first = a[0]; for (int i = 0; i < n; i++) a[i & 1] += a[0] + i; return first * 1000 + a[0]; }
    static int[] unrolled(int[] a, int k) { for (int i = 0; i < a.length; i++) a[i] = a[i] + k; return a; }
    static int[][] grid(int n) { int[][] g = new int[n][n + 1]; for (int i = 0; i < n; i++) g[i][i + 1] = i + 5; return g; }
    static int[] shift(int[] a, int n) { System.arraycopy(a, 0, a, n, a.length - n); return a; }
    static byte[] prefix(byte[] a, int n) { return Arrays.copyOf(a, n); }
    static long[] twin(long[] a) { long[] b = a.clone(); b[0]++; return b; }
    static int[][] rotate(int[][] a) { int[][] r = new int[a.length][]; System.arraycopy(a, 1, r, 0, a.length - 1); r[a.length - 1] = a[0]; return r; }
    static Integer boxes(Integer x, int y) { return x + y; }

    static long fields(int n) {
        Mixed head = null;
        for (int k = 1; k <= n; k++) {
            Mixed m = new Mixed();
            m.z = k % 2 == 0; m.b = (byte) (k * 77); m.c = (char) -k; m.s = (short) (k * 20000);
            m.i = k * k; m.j = (long) k << 40; m.f = k / 4f; m.d = k / 8.0; m.next = head; m.v = k;
            head = m;
        }
        long s = 0;
        for (Mixed m = head; m != null; m = m.next)
            s = s * 3 + (m.z ? 1 : 0) + m.b + m.c + m.s + m.i + m.j + (long) (m.f * 4 + m.d * 8) + m.v;
        return s;
    }

    static Mixed fresh(int k) { Mixed m = new Mixed(); m.b = (byte) k; m.d = k; m.next = new Mixed(); m.next.s = (short) -k; return m; }
    static int bump(Mixed m, int k) { int old = m.i; m.i = k; m.b += k; if (m.next != null) m.next.j = old; return old + m.b; }
    static int locked(Mixed m, int k) { synchronized (m) { m.i += k; synchronized (m.next) { return m.i + m.next.i; } } }

    static Shape[] shapes(int n) {
        Shape[] all = new Shape[n];
        for (int i = 0; i < n; i++) {
            all[i] = i % 4 == 0 ? new Shape() : i % 4 == 1 ? new Square() : i % 4 == 2 ? new Tile() : new Disc();
            all[i].sides = i;
        }
        return all;
    }

    static int classes(int n) { int s = 0; for (Shape x : shapes(n)) s = s * 3 + (x instanceof Square ? ((Square) x).edge + 1 : x instanceof Disc ? 2 : 0); return s; }
    static int interfaces(int n) { int s = 0; for (Shape x : shapes(n)) s = s * 3 + (x instanceof Sized ? 1 : 0); return s; }
    static int kinds(int[][] a, int k) { Object o = k < 0 ? a : a[k]; return o instanceof int[] ? 1 : o instanceof Object[] ? 2 : 0; }
    static int numbers(Integer i, Double d, int[] a, int k) { Object o = k == 0 ? i : k == 1 ? d : a; return (o instanceof Number ? 1 : 0) + (o instanceof Cloneable ? 2 : 0); }
    static Object[] store(Integer[] a, Long[] b, Integer x, boolean first) { Object[] c = first ? a : new Number[2]; c[1] = x; if (!first) c[0] = b[0]; return c; }
    static Object anyCopy(int[] a, long[] b, boolean first) { Object o = first ? a : b; System.arraycopy(o, 0, o, 1, 2); return o; }
    static Object[] widen(Integer[] a, boolean same) { Object[] r = same ? new Integer[3] : new Number[4]; System.arraycopy(a, 0, r, r.length - 2, 2); return r; }
    static int[][] rows(int[][] a) { return a.clone(); }
    static int reenter(int[] a, int n) { synchronized (a) { a[0] += n; return n == 0 ? a[0] : reenter(a, n - 1) + a[0]; } }
    static int caught(int[] a, int i) { try { a[0] = 1; return a[i]; } catch (ArrayIndexOutOfBoundsException e) { return -a[0]; } }
    static long large(int n) { long[] a = new long[n]; a[n - 1] = n; a[n / 2] += 3; return a[n - 1] + a[n / 3]; }
    static int before(int n, int k) { int[] a = new int[n]; int x = a[k]; a[n - 1] = 5; return x + a[n - 2]; }

    static Mixed mixed() { Mixed m = new Mixed(); m.i = 5; m.b = 120; m.next = new Mixed(); m.next.i = 2; return m; }

    static Mixed pair() { Mixed m = mixed(); m.b = 0; return m; }

    static Object[][] calls() {
        int[] many = new int[37];
        Arrays.setAll(many, i -> i * i - 50);
        return new Object[][] {
            {"booleans", new boolean[] {true, false, false}}, {"booleans", new boolean[0]}, {"booleans", new boolean[70]},
            {"bytes", new byte[] {127, 127, -128, -3, 5}}, {"chars", new char[] {'a', 'z', 'c'}},
            {"shorts", new short[] {-32768, 32767, -1}}, {"longs", new long[] {-5, 1L << 50, 3}},
            {"floats", new float[] {1.5f, -0f, 1e30f}, 0.1f}, {"doubles", new double[] {1.5, -2}, new double[] {4, 0.125}},
            {"swap", new int[] {1, 2, 3}, 0, 2}, {"swap", new int[] {1, 2, 3}, 1, 1},
            {"stale", new int[] {3, 4}, 9}, {"stale", new int[] {3, 4}, 0},
            {"unrolled", many, 3}, {"unrolled", new int[] {1}, 3}, {"unrolled", new int[0], 3},
            {"grid", 3}, {"shift", new int[] {1, 2, 3, 4, 5}, 2}, {"shift", new int[] {1, 2}, 2},
            {"prefix", new byte[] {1, -2, 3}, 2}, {"prefix", new byte[] {1, -2, 3}, 11}, {"twin", new long[] {4, 5}},
            {"rotate", new int[][] {{1}, {2, 3}, null}}, {"boxes", 5, 6}, {"boxes", 5000, 6},
            {"fields", 5}, {"fields", 0}, {"fresh", 200}, {"bump", mixed(), 9}, {"locked", pair(), 9},
            {"shapes", 5}, {"classes", 9}, {"interfaces", 9},
            {"numbers", 1, 2.0, new int[0], 0}, {"numbers", 1, 2.0, new int[0], 1}, {"numbers", 1, 2.0, new int[0], 2}, {"numbers", null, 2.0, null, 0},
            {"store", new Integer[] {1, 2}, new Long[] {3L}, 4, true}, {"store", new Integer[] {1, 2}, new Long[] {3L}, 4, false},
            {"anyCopy", new int[] {1, 2, 3}, new long[] {4, 5, 6}, true}, {"anyCopy", new int[] {1, 2, 3}, new long[] {4, 5, 6}, false},
            {"widen", new Integer[] {1, 2}, true}, {"widen", new Integer[] {1, 2}, false},
            {"rows", new int[][] {{1}, {}}}, {"reenter", new int[] {1}, 3}, {"caught", new int[] {7, 8}, 1}, {"caught", new int[] {7, 8}, 2},
            {"large", 300}, {"large", 9000}, {"before", 4, 3}, {"stale", new int[] {3, 4}, 2000},
            {"kinds", new int[][] {{1}, null}, 0}, {"kinds", new int[][] {{1}, null}, 1}, {"kinds", new int[][] {{1}, null}, -1},
        };
    }

    /** As Seaglass prints a value or, without the classes, as it reads one. */
    static String text(Object o, boolean withClass) throws Exception {
        if (o == null || o instanceof Number || o instanceof Boolean || o instanceof Character) return String.valueOf(o);
        java.util.List<String> parts = new java.util.ArrayList<>();
        if (o.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(o); i++) parts.add(text(Array.get(o, i), withClass));
            return parts.toString();
        }
        for (Class<?> c = o.getClass(); c != Object.class; c = c.getSuperclass())
            for (java.lang.reflect.Field f : c.getDeclaredFields()) {
                String value = text(f.get(o), withClass);
                if (!value.matches("0|0\\.0|false|null|\0")) parts.add(f.getName() + "=" + value);
            }
        parts.sort(null);
        return (withClass ? o.getClass().getName() : "") + "{" + String.join(", ", parts) + "}";
    }

    public static void main(String[] argv) throws Exception {
        java.util.Map<String, Method> methods = new java.util.HashMap<>();
        for (Method m : Memory.class.getDeclaredMethods()) methods.put(m.getName(), m);
        System.out.println("method\targuments\tjvm_result");
        for (int round = 0; round <= 3000; round++)
            for (Object[] call : calls()) {
                Object[] args = Arrays.copyOfRange(call, 1, call.length);
                String[] shown = new String[args.length];
                for (int i = 0; round == 0 && i < args.length; i++) shown[i] = text(args[i], false);
                Object result = methods.get(call[0]).invoke(null, args);
                if (round == 0) System.out.println(call[0] + "\t" + String.join(";", shown) + "\t" + text(result, true));
            }
    }
}
