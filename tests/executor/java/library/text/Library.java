package text;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;

/** Methods that use strings, statics and the JDK's intrinsics. Prints what each call gives. */
public class Library {
    static class Shape implements Cloneable {
        int sides;

        int corners() { return sides; }

        @Override public Shape clone() {
            try { return (Shape) super.clone(); } catch (CloneNotSupportedException e) { return null; }
        }
    }

    static class Circle extends Shape {
        @Override int corners() { return -1; }
    }

    static int total;
    static String prefix = "no. ";

    static int vowels(String s) {
        int n = 0;
        for (int i = 0; i < s.length(); i++) if ("aeiou".indexOf(s.charAt(i)) >= 0) n++;
        return n;
    }

    static String grade(int n) { return n > 5 ? "gut \"so\"\n" : n > 0 ? "größer €" : ""; }
    static String verbose(int n) { return n > 0 ? "0123456789012345678901234567890123456789012345678901234567890123456789" : "a...b"; }
    static boolean same(String a, String b) { return a.equals(b); }
    static int order(String a, String b) { return a.compareTo(b); }
    static int find(String a, String b) { return a.indexOf(b); }
    static int findChar(String a, char c, int from) { return a.indexOf(c, from); }
    static int hash(String s) { return s.hashCode(); }
    static boolean starts(String a, String b) { return a.startsWith(b); }
    static String tail(String s, int from) { return s.substring(from); }
    static char[] inflate(String s) { return s.toCharArray(); }
    static String compress(char[] chars) { return new String(chars); }
    static String join(String s, int n) { return s + ":" + n; }
    static String build(String s, int n) { return new StringBuilder().append(s).append('/').append(n).toString(); }
    static String digits(int n) { return Integer.toString(n); }
    static int parse(String s) { return Integer.parseInt(s); }

    static int keyword(String s) {
        switch (s) {
            case "if": return 1;
            case "else": return 2;
            default: return 0;
        }
    }

    static boolean equalInts(int[] a, int[] b) { return Arrays.equals(a, b); }
    static boolean equalBytes(byte[] a, byte[] b) { return Arrays.equals(a, b); }
    static boolean equalReals(double[] a, double[] b) { return Arrays.equals(a, b); }
    static int mismatch(int[] a, int[] b) { return Arrays.mismatch(a, b); }
    static int hashInts(int[] a) { return Arrays.hashCode(a); }
    static long[] fill(long[] a, long v) { Arrays.fill(a, v); return a; }
    static int[] grow(int[] a, int n) { return Arrays.copyOf(a, n); }
    static String[] growNames(String[] a, int n) { return Arrays.copyOf(a, n); }
    static int[] middle(int[] a, int from, int to) { return Arrays.copyOfRange(a, from, to); }
    static int[] shift(int[] a) { System.arraycopy(a, 0, a, 1, a.length - 1); return a; }
    static int[] twin(int[] a) { return a.clone(); }
    static int bits(long x) { return Long.bitCount(x) + Long.numberOfTrailingZeros(x) + Integer.reverse((int) x) + Math.floorMod((int) x, 7); }

    static boolean sameClass(Object a, Object b) { return a.getClass() == b.getClass(); }
    static boolean isText(Object a) { return a.getClass() == String.class; }
    static boolean stableHash(Object a) { return System.identityHashCode(a) == System.identityHashCode(a); }
    static int freshHash(int n) { return new Object().hashCode() * 0 + n; }
    static int required(String s) { return Objects.requireNonNull(s).length(); }
    static int cloned(int n) { Shape a = new Shape(); a.sides = n; Shape b = a.clone(); a.sides = 0; return b.sides; }

    /* These take what the table cannot say, and have tests of their own. */
    static int corners(Shape s) { return s.corners(); }
    static int count(int n) { total += n; return total; }
    static int label(int n) { return prefix.length() + n; }
    static int identity(Object a) { Object b = new int[1]; return System.identityHashCode(b) ^ System.identityHashCode(a); }
    static int rare(int[] a, long n) { Shape s = new Shape(); s.sides = a.length * 3; return 7 + ((total = 1) > n ? s.corners() : a[0]); }
    static int[][] nested() { return new int[][] { { 1, 2 } }; }

    static final Object[][] CALLS = {
        { "vowels", "education" }, { "vowels", "€uro" }, { "vowels", "" },
        { "grade", 9 }, { "grade", 1 }, { "grade", 0 },
        { "same", "abc", "abc" }, { "same", "abc", "abd" }, { "same", "ä€", "ä€" }, { "same", "a", "€" }, { "same", "a", "ab" },
        { "order", "apple", "apply" }, { "order", "b", "abc" }, { "order", "ab", "abcd" }, { "order", "ä", "€" },
        { "order", "€b", "ä" }, { "order", "€a", "€ab" },
        { "find", "banana", "nan" }, { "find", "banana", "x" }, { "find", "a€b€c", "€c" }, { "find", "a€bc", "bc" },
        { "find", "abc", "" }, { "find", "abc", "€" },
        { "findChar", "banana", 'a', 2 }, { "findChar", "a€b", 'b', 0 }, { "findChar", "größe", 'ß', -3 }, { "findChar", "abc", 'z', 0 },
        { "hash", "hello" }, { "hash", "" }, { "hash", "€\uD83D\uDE00" },
        { "starts", "banana", "ban" }, { "starts", "banana", "nan" },
        { "tail", "banana", 2 }, { "tail", "€uro", 1 }, { "tail", "a€", 1 },
        { "inflate", "größe" }, { "inflate", "a€" },
        { "compress", new char[] { 'o', 'ß' } }, { "compress", new char[] { 'o', '€' } },
        { "join", "a", 12 }, { "join", "€", -7 },
        { "build", "ab", 345 }, { "build", "a rather long first part", -1 },
        { "digits", 0 }, { "digits", -123456 }, { "parse", "-77" }, { "parse", "2147483647" },
        { "keyword", "if" }, { "keyword", "else" }, { "keyword", "jG" },
        { "equalInts", new int[] { 1, 2 }, new int[] { 1, 2 } }, { "equalInts", new int[] { 1, 2, 3 }, new int[] { 1, 2, 4 } },
        { "equalBytes", new byte[] { 1, -2 }, new byte[] { 1, -2 } }, { "equalBytes", new byte[] { 1 }, new byte[] { 2 } },
        { "equalReals", new double[] { Double.NaN, 1 }, new double[] { Double.NaN, 1 } }, { "equalReals", new double[] { 0.0 }, new double[] { -0.0 } },
        { "mismatch", new int[] { 1, 2, 3, 4 }, new int[] { 1, 2, 5, 4 } }, { "mismatch", new int[] { 1, 2, 3 }, new int[] { 1, 2, 3 } },
        { "hashInts", new int[] { 1, 2, 3 } }, { "fill", new long[3], 7L },
        { "grow", new int[] { 4, 5 }, 3 }, { "grow", new int[] { 4, 5 }, 1 }, { "growNames", new String[] { "a", "b" }, 3 },
        { "middle", new int[] { 1, 2, 3, 4 }, 1, 3 }, { "middle", new int[] { 1, 2 }, 1, 4 },
        { "shift", new int[] { 1, 2, 3 } }, { "twin", new int[] { 8, 9 } }, { "bits", 1000L }, { "bits", -5L },
        { "sameClass", "a", "b" }, { "sameClass", "a", 1 }, { "isText", "a" }, { "isText", 2 },
        { "stableHash", "a" }, { "freshHash", 4 }, { "required", "abc" }, { "cloned", 3 },
    };

    static String text(Object value) {
        if (value instanceof String s) return '"' + s + '"';
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        StringJoiner items = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) items.add(text(java.lang.reflect.Array.get(value, i)));
        return items.toString();
    }

    public static void main(String[] unused) throws Exception {
        Shape[] shapes = { new Shape(), new Circle() };
        for (Object[] call : CALLS) {
            StringJoiner arguments = new StringJoiner(";");
            for (int i = 1; i < call.length; i++) arguments.add(text(call[i]));
            Object result = call(call);
            System.out.println(call[0] + "\t" + arguments + "\t" + (result instanceof String s ? s.replace("\n", "\\n") : text(result).replace("\"", "")));
        }
        for (int i = 0; i < 3000; i++) {
            for (Object[] call : CALLS) call(call);
            verbose(i & 1);
            corners(shapes[i & 1]);
            count(1);
            label(i);
            identity(shapes);
            rare(new int[] { i }, i + 1);
            nested();
        }
    }

    /* Strings are made anew, so that none has its hash code yet. */
    static Object call(Object[] call) throws Exception {
        Object[] arguments = Arrays.copyOfRange(call, 1, call.length);
        for (int i = 0; i < arguments.length; i++) if (arguments[i] instanceof String s) arguments[i] = new String(s.toCharArray());
        for (Method method : METHODS) if (method.getName() == call[0]) return method.invoke(null, arguments);
        throw new NoSuchMethodException();
    }

    static final Method[] METHODS = Library.class.getDeclaredMethods();
}
