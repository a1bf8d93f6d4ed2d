package bank;

public class Item {
    long x;

    public Item(long x) { this.x = x; }
    public int size() { return (int) (x >> 32); }
}
