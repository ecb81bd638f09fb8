package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.Shards.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.miracle.fuzz.store.Summary;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The job-array script on a one-node Slurm of the test's own, with its own key and ports. */
@Timeout(600)
class SlurmTest {
  private static final int FUNCTIONS = Integer.getInteger("miracle.slurm.functions", 100);
  private static final String CONFIGURATION =
      """
      ClusterName=miracle
      SlurmctldHost=localhost(%5$s)
      SlurmctldPort=%3$d
      SlurmdPort=%4$d
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
      SlurmUser=%2$s
      SlurmdUser=%2$s
      AuthInfo=socket=%1$s/munge.socket
      StateSaveLocation=%1$s/state
      SlurmdSpoolDir=%1$s/spool
      SlurmctldPidFile=%1$s/slurmctld.pid
      SlurmdPidFile=%1$s/slurmd.pid
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/none
      MpiDefault=none
      MailProg=/bin/true
      SelectType=select/cons_tres
      SlurmdParameters=config_overrides
      SchedulerParameters=batch_sched_delay=0,sched_interval=1
      NodeName=localhost NodeAddr=%5$s CPUs=4 RealMemory=8192
      PartitionName=all Nodes=localhost Default=YES
      """;

  @TempDir Path folder;
  private final Deque<Process> daemons = new ArrayDeque<>();
  private Shell shell;

  @BeforeEach
  void startCluster() throws Exception {
    Tools.require("sbatch");
    InetAddress host = InetAddress.getLocalHost();
    assumeTrue(host.isLoopbackAddress(), "Slurm would listen where other machines reach it");
    Path configuration = folder.resolve("slurm.conf");
    try (ServerSocket one = freePort();
        ServerSocket other = freePort()) {
      String user = System.getProperty("user.name");
      Files.writeString(
          configuration,
          CONFIGURATION.formatted(
              folder, user, one.getLocalPort(), other.getLocalPort(), host.getHostAddress()));
    }
    shell =
        new Shell(
            folder,
            Map.of(
                "SLURM_CONF", configuration.toString(),
                "MIRACLE", Shell.launcher(folder.resolve("miracle")).toString(),
                "PATH", System.getenv("PATH") + ":/usr/sbin"));
    shell.run("mkdir state spool && umask 77 && head -c 128 /dev/urandom >munge.key").exits(0);
    String munged =
        "munged --foreground --force --key-file=@.key --socket=@.socket --pid-file=@.pid"
            + " --seed-file=@.seed";
    daemons.push(shell.start(munged.replace("@", "\"$PWD\"/munge"), "munged.log"));
    await("test -S munge.socket");
    daemons.push(shell.start("slurmctld -D", "slurmctld.log"));
    daemons.push(shell.start("slurmd -D -N localhost", "slurmd.log"));
    await("test \"$(sinfo --noheader --format=%t)\" = idle");
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  private void await(String condition) throws InterruptedException {
    while (shell.run(condition).exitCode() != 0) {
      assertThat(daemons).as(this::logs).allMatch(Process::isAlive);
      Thread.sleep(1000);
    }
  }

  private String logs() {
    return shell.run("tail *.log slurm-*.out").out();
  }

  @AfterEach
  void stopCluster() throws InterruptedException {
    for (Process daemon : daemons) {
      daemon.destroy();
      daemon.waitFor();
    }
  }

  @Test
  void fourTasksMergeToTheSumOfTheirCounts() throws InterruptedException {
    Path script = Path.of("../scripts/nightly.sbatch").toAbsolutePath();
    shell
        .run("sbatch '%s' 'a night' fuzz --seed 1 --functions %d".formatted(script, FUNCTIONS))
        .exits(0);
    await("test -z \"$(squeue --noheader)\"");
    assertThat(shell.run("scontrol show jobs").out().split("JobState=COMPLETED"))
        .as(this::logs)
        .hasSize(1 + 4);
    List<Summary> shards =
        IntStream.rangeClosed(1, 4)
            .mapToObj(index -> summary(folder.resolve("a night/shard-" + index)))
            .toList();
    Summary merged = summary(folder.resolve("a night/merged"));
    assertThat(shards).extracting(Summary::digest).doesNotHaveDuplicates();
    assertThat(merged.functions()).isEqualTo(4L * FUNCTIONS);
    assertThat(merged.executions()).isEqualTo(shards.stream().mapToLong(Summary::executions).sum());
    assertThat(merged.missingShards()).isEmpty();
  }
}
