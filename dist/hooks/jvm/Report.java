package farloc;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.ISourceNode;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.internal.analysis.ClassCoverageImpl;
import org.jacoco.cli.internal.core.tools.ExecFileLoader;

/**
 * Turns each file of {@link Steps} into text. A step is a line of fields, each ended by NUL, and then an indented line
 * for each class that ran: its source file and its lines. The arguments are the run's folder and JaCoCo's class dump.
 */
public final class Report {
  /** A table of thousands of rows would take longer to analyse than to run. */
  private static final int MAX_PASSING_ROWS = 20;

  private final Map<String, String> linesByProbes = new HashMap<>();
  private final Map<String, Integer> passingRows = new HashMap<>();
  private final File classDump;

  private Report(File classDump) {
    this.classDump = classDump;
  }

  public static void main(String[] args) throws IOException {
    Report report = new Report(new File(args[1]));
    for (File steps : new File(args[0]).listFiles((folder, name) -> name.endsWith(".steps"))) {
      try (Writer out = Files.newBufferedWriter(new File(steps + ".txt").toPath())) {
        report.convert(new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(steps.toPath()))), out);
      } catch (EOFException end) {
        // Also where a JVM died in mid-step.
      }
    }
  }

  private void convert(DataInputStream in, Writer out) throws IOException {
    while (true) {
      String event = in.readUTF();
      byte[] data = new byte[in.readInt()];
      in.readFully(data);
      String[] fields = event.split("\0", -1);
      boolean isPassed = fields[0].equals("passed");
      if (isPassed && passingRows.merge(fields[2] + "#" + fields[3], 1, Integer::sum) > MAX_PASSING_ROWS) {
        out.write("unmeasured\0" + fields[1] + "\0\n");
        continue;
      }
      out.write(event.replaceAll("[\\r\\n\\p{Cs}]", " ") + "\n");
      ExecFileLoader loader = new ExecFileLoader();
      loader.load(new ByteArrayInputStream(data));
      for (ExecutionData ran : loader.getExecutionDataStore().getContents()) {
        out.write(linesByProbes.computeIfAbsent(ran.getId() + Arrays.toString(ran.getProbes()), key -> linesOf(ran)));
      }
    }
  }

  private String linesOf(ExecutionData ran) {
    ExecutionDataStore store = new ExecutionDataStore();
    store.put(ran);
    StringBuilder text = new StringBuilder();
    File dump = new File(classDump, String.format("%s.%016x.class", ran.getName(), ran.getId()));
    try {
      new Analyzer(store, type -> append((ClassCoverageImpl) type, text))
          .analyzeClass(Files.readAllBytes(dump.toPath()), ran.getName());
    } catch (IOException unreadable) {
      // One class that JaCoCo cannot read costs only its own lines.
    }
    return text.toString();
  }

  private static void append(ClassCoverageImpl type, StringBuilder text) {
    if (type.getSourceFileName() == null) return;
    String folder = type.getPackageName().isEmpty() ? "" : type.getPackageName() + "/";
    append(folder + type.getSourceFileName(), type, text);
    // Kotlin's inline functions ran here, but their lines are in the file of another class.
    for (ISourceNode inlined : type.getFragments()) {
      append(inlined.getName().replaceFirst("(Kt)?(\\$.*)?$", "") + ".kt", inlined, text);
    }
  }

  private static void append(String file, ISourceNode node, StringBuilder text) {
    text.append('\t').append(file).append('\t');
    for (int line = node.getFirstLine(); line > 0 && line <= node.getLastLine(); line++) {
      if (node.getLine(line).getInstructionCounter().getCoveredCount() > 0) text.append(line).append(' ');
    }
    text.append('\n');
  }
}
