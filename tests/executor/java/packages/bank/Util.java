package bank;

public class Util {
    public static int scale(int x) { return 7 * x; }
}
