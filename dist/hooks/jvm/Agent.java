package farloc;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;

/**
 * Runs in every JVM that the build starts, and notes where the project's classes were loaded from. Its argument is a
 * file of lines: the project's package prefixes and, if coverage is wanted, JaCoCo's jar and its options.
 */
public final class Agent implements ClassFileTransformer {
  /** Maven may itself use another version of the library under test. */
  private static final String MAVEN_LOADER = "org.codehaus.plexus.classworlds.realm.ClassRealm";

  private static String[] prefixes;
  private static File folder;
  private OutputStream origins;

  public static void premain(String settingsFile, Instrumentation instrumentation) throws Exception {
    File file = new File(settingsFile);
    // A process that the tests left behind may start a JVM after the run's folder is gone.
    if (!file.exists() || folder != null) return;
    List<String> settings = Files.readAllLines(file.toPath());
    prefixes = settings.get(0).split(" ");
    folder = file.getParentFile();
    instrumentation.addTransformer(new Agent());
    if (settings.size() == 1) return;
    // By name, so that this class compiles when JaCoCo could not be fetched.
    Class.forName("farloc.Steps")
        .getMethod("begin", Instrumentation.class, File.class, String.class)
        .invoke(null, instrumentation, new File(settings.get(1)), settings.get(2));
  }

  static boolean isOwn(ClassLoader loader, String name) {
    if (loader == null || name == null || loader.getClass().getName().equals(MAVEN_LOADER)) return false;
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) return !name.startsWith("farloc/") && !name.startsWith("org/jacoco/");
    }
    return false;
  }

  /** A file of this JVM's own. Nothing is buffered, so a JVM that dies loses nothing. */
  static OutputStream newFile(String suffix) throws IOException {
    for (long number = System.nanoTime(); ; number++) {
      File file = new File(folder, number + suffix);
      if (file.createNewFile()) return new FileOutputStream(file);
    }
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    if (source != null && source.getLocation() != null && isOwn(loader, name) && name.indexOf('$') < 0) {
      note(name + "\t" + source.getLocation() + "\n");
    }
    return null;
  }

  private synchronized void note(String line) {
    try {
      if (origins == null) origins = newFile(".origins");
      origins.write(line.getBytes(StandardCharsets.UTF_8));
    } catch (IOException ended) {
      // The run is over, and its folder gone.
    }
  }
}
