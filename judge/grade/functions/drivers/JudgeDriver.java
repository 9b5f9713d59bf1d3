// Calls a test's `main` with assertions on. report.hpp describes what it says to the judge.
// The judge fills in the three constants. Names are in full, since the source may declare the same.
public class JudgeDriver {
    private static final java.lang.String TEST_CLASS = "{class}";
    private static final java.lang.String TEST_FILE = "{file}";
    // How many lines of the source come first in that file.
    private static final int LINES_BEFORE_TEST = java.lang.Integer.parseInt("{lines}");

    private static java.lang.String token;
    private static java.io.FileOutputStream channel;

    public static void main(java.lang.String[] arguments) throws java.lang.Exception {
        java.io.File file = new java.io.File(java.lang.System.getenv("HOME"), "token");
        try (java.io.BufferedReader reader = new java.io.BufferedReader(new java.io.FileReader(file))) {
            token = reader.readLine();
        }
        file.delete();
        channel = new java.io.FileOutputStream(new java.io.File(file.getParent(), "report"), true);
        report("compiled", "");

        JudgeDriver.class.getClassLoader().setDefaultAssertionStatus(true);
        java.lang.Thread.setDefaultUncaughtExceptionHandler((thread, error) -> fail(error));
        try {
            java.lang.reflect.Method test =
                    java.lang.Class.forName(TEST_CLASS).getMethod("main", java.lang.String[].class);
            if (!java.lang.reflect.Modifier.isStatic(test.getModifiers())) {
                throw new java.lang.NoSuchMethodException();
            }
            test.setAccessible(true);
            test.invoke(null, (java.lang.Object) arguments);
        } catch (java.lang.reflect.InvocationTargetException error) {
            fail(error.getCause());
        } catch (java.lang.ReflectiveOperationException error) {
            end("broken-test", "has no public static void main(String[])", 0);
        }
        end("done", "", 0);
    }

    private static void fail(java.lang.Throwable error) {
        java.lang.System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        if (!(error instanceof java.lang.AssertionError)) end("raised", error.toString(), 1);
        end("assertion", placeOf(error) + " " + (error.getMessage() == null ? "" : error.getMessage()), 0);
    }

    private static java.lang.String placeOf(java.lang.Throwable error) {
        if (error.getStackTrace().length == 0) return "test 0";
        java.lang.StackTraceElement frame = error.getStackTrace()[0];
        int line = frame.getLineNumber();
        boolean inTest = TEST_FILE.equals(frame.getFileName()) && line > LINES_BEFORE_TEST;
        return inTest ? "test " + (line - LINES_BEFORE_TEST) : "source " + line;
    }

    // At once, so that the source's threads and shutdown hooks cannot hold up or undo the result.
    private static void end(java.lang.String event, java.lang.String detail, int exitCode) {
        report(event, detail);
        java.lang.Runtime.getRuntime().halt(exitCode);
    }

    private static void report(java.lang.String event, java.lang.String detail) {
        java.lang.String line = java.lang.String.join(" ", token, event, detail.replace('\n', ' '));
        try {
            channel.write(line.concat("\n").getBytes("UTF-8"));
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }
}
