package shop;

/* Calls across packages, and values that Java leaves open. */
public class Cases {
    static class Outer {
        static class Inner {
            final int n;

            Inner(int n) { this.n = n; }
            int twice() { return 2 * n; }
        }
    }

    static class Base { int id; int id() { return id; } }
    static class Derived extends Base { int extra; }

    static int namesakes(int x) { return Util.scale(x) + bank.Util.scale(x); }
    static long overloads(int x) { return Util.scale(x) + Util.scale((long) x); }
    static int items(int x) { return Util.weigh(new Item(x, 1)) + Util.weigh(new bank.Item((long) x << 33)); }
    static int unwrap(Outer.Inner inner) { return inner.twice(); }
    static int nested(int x) { return unwrap(new Outer.Inner(x)); }
    static int fields(Item a, bank.Item b) { return a.size() + b.size(); }
    static int inherited(Derived d) { return d.id() + d.extra; }
    static int spin(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i ^ n; return sum; }
    static int spun(int n) { return spin(n) + 1; }

    @SuppressWarnings("removal")
    static boolean newBox(int x) { return new Integer(x) == Integer.valueOf(x); }
    static boolean twoBoxes(int x) { return Integer.valueOf(x) == Integer.valueOf(x); }
    static boolean reboxed(Integer x) { return x == Integer.valueOf(x.intValue()); }
    static int storedBits(int x) { float[] a = { Float.intBitsToFloat(x) }; return Float.floatToRawIntBits(a[0]); }
    static long nanBits(double x, double y) { double[] k = { 1 }; return Double.doubleToRawLongBits(x / y * k[0]); }
    static int scaledBits(int x) { float[] k = { 1 }; return Float.floatToRawIntBits(Float.intBitsToFloat(x) * k[0]); }
    static double inverse(double x) { double[] k = { -1 }; return Math.pow(x, k[0]); }
    static int isInverse(double x) { double[] k = { -1 }; return Math.pow(x, k[0]) == 1 / x ? 1 : 2; }
    static double wave(double x) { return 3 * Math.sin(x) + Math.exp(x); }

    public static void main(String[] args) {
        Derived d = new Derived();
        d.id = 4;
        d.extra = 5;
        for (int i = 0; i < 3000; i++) {
            Object[] answers = {
                namesakes(5), overloads(5), items(5), nested(5), fields(new Item(1, 2), new bank.Item(1L << 34)),
                inherited(d), spun(i == 9 ? 200000 : 5), newBox(5), twoBoxes(i % 2 == 0 ? 5 : 1000), reboxed(5),
                storedBits(0x7f800001), nanBits(0, 0), scaledBits(0x7f800001), inverse(1923), isInverse(i % 2 == 0 ? 2 : 1923), wave(2),
            };
            if (i == 2 || i == 2999)
                System.out.println(java.util.Arrays.toString(answers));
        }
    }
}
