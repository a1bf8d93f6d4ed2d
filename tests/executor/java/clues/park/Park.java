package park;

/** Methods whose results rest on what a dump says only in passing, or not at all. */
public class Park {
    static class Vehicle { int wheels; }
    static class Car extends Vehicle { int seats; }
    static class Van extends Car { }
    static final class Bike extends Vehicle { }

    static final class Ticket implements Cloneable {
        int hours;

        int copied() throws CloneNotSupportedException { return ((Ticket) clone()).hours; }
    }

    static final class Key {
        int code;

        int copied() throws CloneNotSupportedException { return ((Key) clone()).code; }
    }

    static int issued;
    static int[] hours = { 0, 0 };
    static Object latest;

    static void issue(int n) { issued += 3 * n + 70; }
    static void book(int n) { hours[1] = n; }
    static void remember(Object[] a) { latest = a[0] = Integer.valueOf(7); }
    static int seats(Vehicle v) { return v instanceof Car c ? c.seats : -v.wheels; }
    static int wheels(Bike b, Object o) { return o instanceof Vehicle ? b.wheels : -1; }
    static boolean isLike(boolean first, Object a, Object b, Object c) { return (first ? a.getClass() : b.getClass()).isInstance(c); }
    static int length(String s) { return s.length(); }
    static boolean isEmpty(String s) { return s.isEmpty(); }
    static String compress(char[] chars) { return new String(chars); }

    public static void main(String[] unused) throws Exception {
        Vehicle[] all = { new Vehicle(), new Car(), new Van(), new Bike() };
        Object[] any = { all[0], all[3], "a", 1 };
        for (int i = 0; i < 5000; i++) {
            issue(i);
            book(i);
            remember(new Object[1]);
            seats(all[i % 4]);
            wheels(new Bike(), any[i % 4]);
            isLike(i % 3 == 0, any[i % 4], any[i / 4 % 4], any[i / 16 % 4]);
            length("a");
            isEmpty(i % 2 == 0 ? "a" : "");
            compress(new char[] { i % 2 == 0 ? 'a' : '€' });
            new Ticket().copied();
            try { new Key().copied(); } catch (CloneNotSupportedException e) { }
        }
    }
}
