package farloc;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;

/** Cuts JaCoCo's data into steps. Each step is an event, with what ran since the one before. */
public final class Steps extends Thread {
  private static final int MAX_NAME_LENGTH = 2000;
  private static final int TESTNG_FAILURE = 2;
  private static final int TESTNG_STARTED = 16;

  private static final Set<Object> failedInJunit4 = new HashSet<>();
  private static Object jacoco;
  private static Method takeData;
  private static int emptyLength;
  private static OutputStream file;
  private static int onceDepth;
  /** The JUnit Platform can run JUnit 4 and TestNG, whose own events would then repeat its. */
  private static volatile boolean isOnPlatform;

  public static void begin(Instrumentation instrumentation, File jar, String options) throws Exception {
    instrumentation.addTransformer(new Weaver());
    ClassLoader parent = ClassLoader.getSystemClassLoader().getParent();
    ClassLoader loader = new URLClassLoader(new URL[] {jar.toURI().toURL()}, parent);
    try (JarFile agent = new JarFile(jar)) {
      loader
          .loadClass(agent.getManifest().getMainAttributes().getValue("Premain-Class"))
          .getMethod("premain", String.class, Instrumentation.class)
          .invoke(null, options, instrumentation);
    }
    takeData = loader.loadClass("org.jacoco.agent.rt.IAgent").getMethod("getExecutionData", boolean.class);
    jacoco = loader.loadClass("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
    emptyLength = ((byte[]) takeData.invoke(jacoco, true)).length;
    // Tests that run side by side would each be credited with the others' lines.
    System.setProperty("junit.jupiter.execution.parallel.enabled", "false");
    Runtime.getRuntime().addShutdownHook(new Steps());
  }

  @Override
  public void run() {
    write("pause");
  }

  public static synchronized void enterOnce() {
    if (onceDepth++ == 0) write("pause");
  }

  public static synchronized void leaveOnce() {
    if (onceDepth > 0 && --onceDepth == 0) write("once");
  }

  public static void tell(String hook, Object test, Object result) {
    try {
      if (hook.startsWith("platform")) tellOfPlatform(test, result);
      else if (isOnPlatform) return;
      else if (hook.startsWith("junit4")) tellOfJunit4(hook, test);
      else tellOfTestNg(test);
    } catch (ReflectiveOperationException | RuntimeException unknownVersion) {
      // Without events, all the tests of this JVM share its coverage.
    }
  }

  private static void tellOfPlatform(Object test, Object result) throws ReflectiveOperationException {
    isOnPlatform = true;
    String className = "";
    String method = "";
    // A dynamic test or a row may have no source of its own.
    for (Object at = test; at != null && className.isEmpty(); at = get(at, "getParent")) {
      Object source = get(at, "getSource");
      String kind = source == null ? "" : source.getClass().getSimpleName();
      if (kind.equals("MethodSource")) method = (String) get(source, "getMethodName");
      if (kind.equals("MethodSource") || kind.equals("ClassSource")) className = (String) get(source, "getClassName");
    }
    boolean hasFailed = result != null && get(result, "getStatus").toString().equals("FAILED");
    String event = result == null ? "start" : hasFailed ? "failed" : "passed";
    if (!(Boolean) get(test, "isTest") && !hasFailed) {
      if (result != null && method.isEmpty()) mark("leave");
      return;
    }
    Object[] names = {get(test, "getLegacyReportingName"), get(test, "getDisplayName")};
    mark(event, System.identityHashCode(test), className, method, names[0], names[1]);
  }

  private static void tellOfJunit4(String hook, Object subject) throws ReflectiveOperationException {
    boolean isFailure = hook.equals("junit4Failed");
    Object test = isFailure ? get(subject, "getDescription") : subject;
    Object name = get(test, "getMethodName");
    String event = hook.equals("junit4Started") ? "start" : "passed";
    synchronized (failedInJunit4) {
      // A test's end follows its failure; a class's does not.
      if (isFailure && name != null) {
        failedInJunit4.add(test);
        return;
      }
      if (isFailure || failedInJunit4.remove(test)) event = "failed";
    }
    String method = name == null ? "" : name.toString().split("[\\[(]", 2)[0];
    mark(event, test.hashCode(), get(test, "getClassName"), method, name == null ? "" : name);
  }

  private static void tellOfTestNg(Object result) throws ReflectiveOperationException {
    int status = (Integer) get(result, "getStatus");
    String event = status == TESTNG_STARTED ? "start" : status == TESTNG_FAILURE ? "failed" : "passed";
    Object className = get(get(result, "getTestClass"), "getName");
    mark(event, Thread.currentThread().getId(), className, get(get(result, "getMethod"), "getMethodName"));
  }

  /** Calls a getter, and opens an Optional. Where the class is not public, a type above it declares the getter. */
  private static Object get(Object target, String getter) throws ReflectiveOperationException {
    Object value = callable(target.getClass(), getter).invoke(target);
    return value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
  }

  private static Method callable(Class<?> type, String getter) throws NoSuchMethodException {
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Class<?> face : at.getInterfaces()) {
        for (Method method : face.getMethods()) {
          if (method.getName().equals(getter) && method.getParameterCount() == 0) return method;
        }
      }
    }
    return type.getMethod(getter);
  }

  private static synchronized void mark(Object... fields) {
    // An initialiser that threw never said that it had ended.
    if (onceDepth > 0) write("once");
    onceDepth = 0;
    write(fields);
  }

  private static synchronized void write(Object... fields) {
    if (jacoco == null) return;
    try {
      byte[] data = (byte[]) takeData.invoke(jacoco, true);
      if (fields.length == 1 && !fields[0].equals("leave") && data.length <= emptyLength) return;
      StringBuilder line = new StringBuilder();
      for (Object field : fields) {
        String text = String.valueOf(field);
        line.append(text, 0, Math.min(text.length(), MAX_NAME_LENGTH)).append('\0');
      }
      ByteArrayOutputStream step = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(step);
      out.writeUTF(line.toString());
      out.writeInt(data.length);
      out.write(data);
      if (file == null) file = Agent.newFile(".steps");
      step.writeTo(file);
    } catch (Exception ended) {
      // Nothing here may change a test's outcome.
    }
  }
}
