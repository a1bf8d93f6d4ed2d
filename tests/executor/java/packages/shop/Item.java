package shop;

public class Item {
    int x;
    int y;

    public Item(int x, int y) { this.x = x; this.y = y; }
    public int size() { return x + y; }
}
