package dev.miracle.oracle.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteException;
import org.apache.commons.exec.ExecuteResultHandler;
import org.apache.commons.exec.ExecuteStreamHandler;
import org.apache.commons.exec.Executor;
import org.apache.commons.exec.ProcessDestroyer;
import org.apache.commons.exec.PumpStreamHandler;

/** A running program. {@code exitCode} completes once its stream handler has stopped. */
public record ChildProcess(Process process, CompletableFuture<Integer> exitCode) {
  /**
   * Starts {@code command} with {@code variables} added to the environment.
   *
   * @throws EnvironmentException if it cannot be started
   */
  public static ChildProcess start(
      List<String> command, Map<String, String> variables, ExecuteStreamHandler streams) {
    CommandLine line = new CommandLine(command.get(0));
    command.subList(1, command.size()).forEach(argument -> line.addArgument(argument, false));
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(variables);

    Observer observer = new Observer();
    Executor executor = DefaultExecutor.builder().setThreadFactory(ChildProcess::daemon).get();
    executor.setStreamHandler(streams);
    executor.setProcessDestroyer(observer);
    executor.setExitValues(null);
    try {
      executor.execute(line, environment, observer);
    } catch (IOException e) {
      observer.started.completeExceptionally(e);
    }
    Throwable failure = observer.started.handle((process, thrown) -> thrown).join();
    if (failure != null) {
      throw new EnvironmentException(
          "cannot run " + command.get(0) + ": " + rootCause(failure).getMessage(), failure);
    }
    return new ChildProcess(observer.started.join(), observer.ended);
  }

  /** The same, leaving standard input and output to the caller. */
  public static ChildProcess startDialogue(
      List<String> command, Map<String, String> variables, OutputStream errors) {
    return start(command, variables, new ErrorPump(errors));
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    return thread;
  }

  private static Throwable rootCause(Throwable thrown) {
    return thrown.getCause() == null ? thrown : rootCause(thrown.getCause());
  }

  /**
   * Learns of the start and the end. It adds no shutdown hook: children must outlive one, so that a
   * campaign can finish its batch after Ctrl-C, and they end with the JVM by other means.
   */
  private static final class Observer implements ProcessDestroyer, ExecuteResultHandler {
    final CompletableFuture<Process> started = new CompletableFuture<>();
    final CompletableFuture<Integer> ended = new CompletableFuture<>();

    @Override
    public boolean add(Process process) {
      return started.complete(process);
    }

    @Override
    public boolean remove(Process process) {
      return true;
    }

    @Override
    public int size() {
      return started.isDone() && !ended.isDone() ? 1 : 0;
    }

    @Override
    public void onProcessComplete(int exitValue) {
      ended.complete(exitValue);
    }

    @Override
    public void onProcessFailed(ExecuteException e) {
      // After a start, this is only a pipe that the child left unread.
      if (!started.completeExceptionally(e)) {
        ended.complete(started.join().onExit().join().exitValue());
      }
    }
  }

  /** Leaves standard input and output raw: pumping them holds small messages back for ever. */
  private static final class ErrorPump extends PumpStreamHandler {
    ErrorPump(OutputStream errors) {
      super(null, errors);
    }

    @Override
    public void setProcessInputStream(OutputStream toProcess) {}

    @Override
    public void setProcessOutputStream(InputStream fromProcess) {}
  }
}
