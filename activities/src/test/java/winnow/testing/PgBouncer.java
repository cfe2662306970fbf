package winnow.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;

/** A PgBouncer of the test's own, in transaction mode, in front of the shared PostgreSQL. */
public final class PgBouncer implements AutoCloseable {
  private final int port = Programs.freePort();
  private final String database;
  private final Process process;

  /** {@code settings} are the new database's defaults, such as {@code synchronous_commit = off}. */
  public PgBouncer(Path folder, String... settings) throws IOException {
    Path program =
        Programs.require(
            "pgbouncer", Path.of("/usr/sbin"), Path.of("../.ci/tools/pgbouncer/usr/sbin"));
    database = Postgres.shared().newWholeDatabase(settings);
    Path config =
        Files.writeString(
            folder.resolve("pgbouncer.ini"),
            """
            [databases]
            * = host=127.0.0.1 port=%d user=winnow
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            server_round_robin = 1
            """
                .formatted(Postgres.shared().port(), port));
    ProcessBuilder command = new ProcessBuilder(program.toString(), config.toString());
    if (System.getProperty("user.name").equals("root")) { // PgBouncer does not run as root.
      command.command().addAll(1, List.of("-u", "nobody"));
    }
    process =
        command.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .untilAsserted(() -> DriverManager.getConnection(url()).close());
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=winnow";
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
