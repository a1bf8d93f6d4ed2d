import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Methods whose graphs Seaglass must run as the JVM does. Each is called with several sets of
 * arguments until it is compiled. The output has a line for each call: the method, how it ended,
 * the result and the arguments, separated by tabs.
 */
public class Methods {
    static int shifts(int x, int n) { return (x << n) ^ (x >> n) + (x >>> n); }
    static long longShifts(long x, int n) { return (x << n) - (x >> n) ^ (x >>> n); }
    static int divide(int a, int b) { return a / b + a % b; }
    static long longDivide(long a, long b) { return a / b ^ a % b; }
    static int byConstants(int a) { return a / 7 + a % 10 + a / -8 + a % 16 + a * 9; }
    static long longByConstants(long a) { return a / 1000003 + a % 10 + a / 64 + a * -15; }
    static long unsignedDivide(int a, long b) {
        return Integer.divideUnsigned(a, 7) + Integer.remainderUnsigned(a, 10)
            + Long.divideUnsigned(b, a | 1) + Long.remainderUnsigned(b, 1000);
    }
    static int unsignedCompare(int a, long b) {
        return Integer.compareUnsigned(a, 100) * 3 + Long.compareUnsigned(b, a);
    }
    static int threeWay(long a, long b) { return Long.compare(a, b) * 4 + Long.signum(a); }
    static int narrow(int x) { return (byte) x + (short) (x >> 3) + (char) (x * 31); }
    static byte addBytes(byte a, short b) { return (byte) (a + b); }
    static char upper(char c) { return c >= 'a' && c <= 'z' ? (char) (c - 32) : c; }
    static boolean between(int a, int b, boolean open) { return open ? a > 0 && b < 9 : a <= b || b == 7; }
    static long truncate(double d, float f) { return (int) d + (long) d + (int) f - (long) f; }
    static double widen(int i, long l) { return (float) i + (double) l + (float) l + (double) i; }
    static float floats(float a, float b) { return -a * b + a / b - a % b; }
    static double doubles(double a, double b) { return (float) (a - b) + a % b; }
    static int floatOrder(double a, double b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0)
            | (a > b ? 16 : 0) | (!(a >= b) ? 32 : 0);
    }
    static int totalOrder(double a, double b) { return Double.compare(a, b); }
    static double extremes(double a, double b) { return Math.min(a, b) - Math.max(a, -0.0); }
    static float floatExtremes(float a, float b) { return Math.max(Math.abs(a), b) + Math.min(a, b); }
    static long clamp(int a, long b) { return Math.min(Math.max(a, -5), 99) + Math.max(Math.abs(b), a); }
    static double roots(double a) { return Math.sqrt(Math.abs(a)) + Math.signum(a) + Math.copySign(2, a); }
    static double rounding(double a) { return Math.floor(a) + Math.ceil(a * 3) + Math.rint(a + 0.5); }
    static long nearest(double a, float b) { return Math.round(a) + Math.round(b); }
    static double fused(double a, double b) { return Math.fma(a, b, 0.1); }
    static long rawBits(double d, float f) {
        return Double.doubleToLongBits(d) ^ Float.floatToIntBits(f) ^ Float.floatToRawIntBits(f) >> 3;
    }
    static double fromBits(long l, int i) { return Double.longBitsToDouble(l) + Float.intBitsToFloat(i); }
    static int bitCounts(int x) {
        return Integer.bitCount(x) + 64 * Integer.numberOfLeadingZeros(x) + 4096 * Integer.numberOfTrailingZeros(x);
    }
    static int longBitCounts(long x) {
        return Long.bitCount(x) + 128 * Long.numberOfLeadingZeros(x) + 16384 * Long.numberOfTrailingZeros(x);
    }
    static long shuffle(int x, long y) {
        return Integer.reverseBytes(x) + Long.reverseBytes(y) + Integer.rotateLeft(x, 5) + Long.rotateRight(y, x)
            + Integer.reverse(x) + Long.reverse(y) + Short.reverseBytes((short) x) + Character.reverseBytes((char) x);
    }
    static long oneBits(int x, long y) {
        return Integer.highestOneBit(x) + Long.lowestOneBit(y) + (x & ~(int) y) + (y & y - 1) + (x ^ x - 1);
    }
    static long high(long a, long b) { return Math.multiplyHigh(a, b); }
    static int exact(int a, int b) { return Math.subtractExact(Math.addExact(a, b), Math.multiplyExact(b, 3)); }
    static long longExact(long a, int b) {
        return Math.multiplyExact(a, (long) b) + Math.negateExact(b) + Math.incrementExact(a);
    }
    static int saturate(int a, int b) {
        try { return Math.addExact(a, b); } catch (ArithmeticException e) { return a < 0 ? -1 : 1; }
    }
    static long floors(int a, long b) { return Math.floorMod(a, 7) + Math.floorDiv(b, -3L); }
    static int dense(int x) {
        switch (x & 7) { case 0: x += 3; case 1: return x * 2; case 2: return -x; case 3: case 5: return 9; default: return x; }
    }
    static int sparse(int x) {
        switch (x) { case -776: return 1; case 0: return 5; case 100: return 7; case Integer.MAX_VALUE: return 2; default: return 0; }
    }
    static long power(long base, int n) {
        long result = 1;
        for (n &= 63; n > 0; n >>= 1, base *= base) if ((n & 1) != 0) result *= base;
        return result;
    }
    static int rotate(int n) {
        int a = 1, b = 2, c = 3;
        for (int i = n & 31; i > 0; i--) { int t = a; a = b; b = c; c = t; }
        return a * 100 + b * 10 + c;
    }
    static int labelled(int n) {
        int sum = 0;
        outer: for (int i = 0; i < (n & 15); i++)
            for (int j = 0; j < 9; j++) {
                if (j > i) continue outer;
                if (i * j > 40) break outer;
                if ((j & 1) == 0) continue;
                sum += i ^ j;
            }
        return sum;
    }
    static int counted(int n) { int s = 0; for (int i = 0; i < (n & 127); i++) s = s * 31 + i; return s; }
    static double series(int n) { double s = 0; for (long i = 1; i <= (n & 63); i += 2) s += 1.0 / i; return s; }
    static int ackermann(int m, int n) {
        m &= 1;
        return m == 0 ? n + 1 : (n & 15) == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, (n & 15) - 1));
    }
    static boolean even(int n) { return (n & 15) == 0 || odd((n & 15) - 1); }
    static boolean odd(int n) { return (n & 15) != 0 && even((n & 15) - 1); }
    static int sum(int[] a) { int s = 0; for (int x : a) s += x; return s; }
    static int element(int[] a, int i) { return a[i]; }
    static int guarded(int[] a, int i) {
        try { return 100 / a[i]; } catch (ArrayIndexOutOfBoundsException e) { return -1; } catch (RuntimeException e) { return -2; }
    }
    static int size(int[] a) { return a == null ? -1 : a.length; }
    static int[] sort(int[] a) {
        for (int i = 1; i < a.length; i++)
            for (int j = i; j > 0 && a[j - 1] > a[j]; j--) { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; }
        return a;
    }
    static double dot(double[] a, double[] b) {
        double s = 0;
        for (int i = 0; i < Math.min(a.length, b.length); i++) s += a[i] * b[i];
        return s;
    }
    static int small(int x) {
        byte[] b = new byte[(x & 3) + 1]; char[] c = new char[b.length]; short[] s = new short[b.length];
        for (int i = 0; i < b.length; i++) { b[i] = (byte) (x >> i); c[i] = (char) x; s[i] = (short) -x; }
        return b[x & 3] + c[0] + s[0];
    }
    static long[] literal(long x) { return new long[] { x, x + 1, -x }; }
    static byte[] bytes(int x) { return new byte[] { (byte) x, 1, (byte) (x >> 8) }; }
    static int grid(int n) {
        int[][] g = new int[(n & 3) + 1][3];
        for (int i = 0; i < g.length; i++) for (int j = 0; j < 3; j++) g[i][j] = i * j + n;
        return g[n & 3][2];
    }
    static int[] copy(int[] a) {
        int[] b = new int[a.length + 1];
        System.arraycopy(a, 0, b, 1, a.length);
        return b.clone();
    }
    static int negative(int n) { return new int[n % 50].length; }
    static int boxes(int x) { Integer a = x, b = x; Long c = (long) x; return a + c.intValue() + (a == b ? 1 : 0); }
    static Object box(int x) { return x > 5 ? (Object) Integer.valueOf(x) : (Object) Double.valueOf(x); }
    static int checked(int x) { if (x < 0) throw new IllegalArgumentException(); return x; }

    static class Link { int value; long weight; Link next; }
    static final class Heavy extends Link { double extra; }

    static long chain(int n) {
        Link head = null;
        for (int i = 0; i < (n & 7); i++) { Link l = new Link(); l.value = i; l.weight = n; l.next = head; head = l; }
        long s = 0;
        for (; head != null; head = head.next) s = s * 3 + head.value + head.weight;
        return s;
    }
    static int kinds(int n) {
        Link[] links = new Link[(n & 1) + 2];
        links[0] = new Link();
        links[1] = new Heavy();
        Link l = links[n >> 1 & 1];
        return l instanceof Heavy ? (int) ((Heavy) l).extra + 7 : l == links[0] ? 1 : 2;
    }
    static int locked(int n) { Link l = new Link(); synchronized (l) { l.value = n; } return l.value + 1; }

    static Object[] samples(Class<?> type) {
        if (type == boolean.class) return new Object[] { true, false, false };
        if (type == byte.class) return new Object[] { (byte) 1, (byte) -128, (byte) 127 };
        if (type == short.class) return new Object[] { (short) 300, (short) -1 };
        if (type == char.class) return new Object[] { 'q', 'Q', 'é' };
        if (type == int.class) return new Object[] { 0, 1, -1, 2, 7, 45, 100, -776, 123456789, Integer.MAX_VALUE, Integer.MIN_VALUE };
        if (type == long.class) return new Object[] { 0L, -1L, 3L, 1L << 40, -987654321987L, Long.MAX_VALUE, Long.MIN_VALUE };
        if (type == float.class) return new Object[] { 0f, -0f, 1.5f, -2.5f, 0.1f, 3e9f, Float.NaN, Float.NEGATIVE_INFINITY };
        if (type == double.class) return new Object[] { 0.0, -0.0, 2.5, -7.3, 1e-5, 1e19, 0.49999999999999994, Double.NaN, Double.POSITIVE_INFINITY };
        if (type == int[].class) return new Object[] { new int[] { 3, 1, 2 }, new int[0], new int[] { 9, 0, -4, 7, 7, 100, 5, 1 }, null };
        return new Object[] { new double[] { 1.5, -2, 0.1 }, new double[] { 3 } };
    }

    static String text(Object value) {
        String wrapped = Arrays.deepToString(new Object[] { value });
        return wrapped.substring(1, wrapped.length() - 1);
    }

    /** Pairs every sample of the first parameter with several of the second. */
    static Object[] arguments(Class<?>[] types, int call) {
        Object[] arguments = new Object[types.length];
        int n = samples(types[0]).length;
        for (int i = 0; i < types.length; i++) {
            Object[] values = samples(types[i]);
            arguments[i] = values[(call % n + i * (call / n) * 3) % values.length];
        }
        return arguments;
    }

    static String call(Method method, Object[] arguments) throws Exception {
        try {
            return "returned\t" + text(method.invoke(null, arguments));
        } catch (InvocationTargetException e) {
            return "threw\t" + e.getCause().getClass().getName();
        }
    }

    public static void main(String[] argv) throws Exception {
        Method[] methods = Methods.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.getName().matches("main|call|arguments|text|samples")) continue;
            Class<?>[] types = method.getParameterTypes();
            int calls = samples(types[0]).length * (types.length > 1 ? 4 : 1);
            for (int i = 0; i < calls; i++) {
                String line = "";
                for (Object argument : arguments(types, i)) line += "\t" + text(argument);
                System.out.println(method.getName() + "\t" + call(method, arguments(types, i)) + line);
            }
            for (int i = 0; i < 4000; i++) call(method, arguments(types, i % calls));
        }
    }
}
