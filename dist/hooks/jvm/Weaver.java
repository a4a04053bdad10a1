package farloc;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;
import org.jacoco.cli.internal.asm.Opcodes;
import org.jacoco.cli.internal.core.internal.instr.InstrSupport;

/**
 * Has the test frameworks tell {@link Steps} when a test starts and ends. Unlike a listener, this needs no place on
 * the tests' class path, no setting that a build could override, and no framework to compile against.
 */
final class Weaver implements ClassFileTransformer, Opcodes {
  private static final String STEPS = "farloc/Steps";
  private static final String PLATFORM = "org/junit/platform/launcher/core/ExecutionListenerAdapter";
  private static final String JUNIT4 = "org/junit/runner/notification/RunNotifier";
  private static final String TESTNG = "org/testng/internal/TestListenerHelper";
  private static final String OLD_TESTNG = "org/testng/internal/Invoker";
  private static final String SPRING =
      "org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate";

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || name == null || old != null) return null;
    if (isBuildsAgent(loader, name)) return weave(name, bytes);
    boolean isFramework =
        name.equals(PLATFORM) || name.equals(JUNIT4) || name.equals(TESTNG) || name.equals(OLD_TESTNG);
    boolean isWanted = isFramework || name.equals(SPRING) || Agent.isOwn(loader, name);
    return isWanted && seesSteps(loader) ? weave(name, bytes) : null;
  }

  /** Two JaCoCo agents crash a JVM. Ours has a loader of its own, so this one is the build's. */
  private static boolean isBuildsAgent(ClassLoader loader, String name) {
    return name.startsWith("org/jacoco/agent/rt/")
        && name.endsWith("/PreMain")
        && loader == ClassLoader.getSystemClassLoader();
  }

  private static boolean seesSteps(ClassLoader loader) {
    try {
      return Class.forName("farloc.Steps", false, loader) == Steps.class;
    } catch (ClassNotFoundException | LinkageError isolated) {
      return false;
    }
  }

  private static byte[] weave(final String owner, byte[] bytes) {
    ClassReader reader = InstrSupport.classReaderFor(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
            MethodVisitor method = super.visitMethod(access, name, type, generic, thrown);
            if (name.equals("premain") && owner.endsWith("/PreMain")) return emptied(method);
            if (name.equals("<clinit>") || (owner.equals(SPRING) && name.equals("loadContext"))) {
              return new Once(method);
            }
            String hook = hookFor(owner, name, type);
            return hook == null ? method : new Hooked(method, hook, (access & ACC_STATIC) == 0 ? 1 : 0);
          }
        },
        0);
    return writer.toByteArray();
  }

  private static String hookFor(String owner, String name, String type) {
    switch (owner + "." + name) {
      case PLATFORM + ".executionStarted":
        return "platformStarted";
      case PLATFORM + ".executionFinished":
        return "platformFinished";
      case JUNIT4 + ".fireTestStarted":
        return "junit4Started";
      case JUNIT4 + ".fireTestFailure":
        return "junit4Failed";
      case JUNIT4 + ".fireTestFinished":
        return "junit4Finished";
      case TESTNG + ".runTestListeners":
      case OLD_TESTNG + ".runTestListeners":
        return type.startsWith("(Lorg/testng/ITestResult;Ljava/util/List;") ? "testNgChanged" : null;
      default:
        return null;
    }
  }

  private static MethodVisitor emptied(MethodVisitor method) {
    method.visitCode();
    method.visitInsn(RETURN);
    method.visitMaxs(0, 2);
    method.visitEnd();
    return null;
  }

  /** Starts by handing its first argument to a hook, and its second too if the hook takes a result. */
  private static final class Hooked extends MethodVisitor {
    private final String hook;
    private final int firstArgument;

    Hooked(MethodVisitor method, String hook, int firstArgument) {
      super(ASM9, method);
      this.hook = hook;
      this.firstArgument = firstArgument;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitLdcInsn(hook);
      visitVarInsn(ALOAD, firstArgument);
      if (hook.equals("platformFinished")) visitVarInsn(ALOAD, firstArgument + 1);
      else visitInsn(ACONST_NULL);
      String type = "(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V";
      visitMethodInsn(INVOKESTATIC, STEPS, "tell", type, false);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(Math.max(stack, 3), locals);
    }
  }

  /** Marks code that runs once for all the tests of a JVM. */
  private static final class Once extends MethodVisitor {
    Once(MethodVisitor method) {
      super(ASM9, method);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitMethodInsn(INVOKESTATIC, STEPS, "enterOnce", "()V", false);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == RETURN || opcode == ARETURN) visitMethodInsn(INVOKESTATIC, STEPS, "leaveOnce", "()V", false);
      super.visitInsn(opcode);
    }
  }
}
