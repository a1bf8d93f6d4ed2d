package shop;

public class Util {
    public static int scale(int x) { return 3 * x + 1; }
    public static long scale(long x) { return 5 * x; }
    public static int weigh(shop.Item item) { return item.size() + 100; }
    public static int weigh(bank.Item item) { return item.size() + 200; }
}
