/**
 * The source of collatz.bgv.gz, which holds both methods in every phase. To make it with GraalVM:
 *
 * <pre>
 * javac Collatz.java
 * java -Xbatch -XX:-TieredCompilation -XX:-UseOnStackReplacement -XX:CompileCommand=quiet \
 *   '-XX:CompileCommand=dontinline,Collatz::*' '-Dgraal.MethodFilter=Collatz.*' -Dgraal.Dump=:2 \
 *   -Dgraal.PrintGraph=File -Dgraal.DumpPath=dumps -Dgraal.PrintBackendCFG=false \
 *   -Dgraal.PrintGraphWithSchedule=true -Dgraal.TrackNodeSourcePosition=true Collatz
 * cat dumps/*steps*.bgv dumps/*slowest*.bgv | gzip -9n >collatz.bgv.gz
 * </pre>
 */
public class Collatz {
    /** How often n is halved, or tripled and raised by one, before it reaches 1. */
    static int steps(long n) {
        int count = 0;
        while (n > 1) {
            if (n % 2 == 0)
                n /= 2;
            else
                n = 3 * n + 1;
            count++;
        }
        return count;
    }

    /** The number up to limit that takes the most steps. */
    static int slowest(int limit) {
        int best = 1;
        int most = 0;
        for (int n = 2; n <= limit; n++) {
            int count = steps(n);
            if (count > most) {
                best = n;
                most = count;
            }
        }
        return best;
    }

    public static void main(String[] arguments) {
        for (int i = 0; i < 20000; i++)
            slowest(i % 12);
        System.out.println(steps(27) + " " + slowest(100));
    }
}
