package winnow.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/** A PostgreSQL of the tests' own, on a free port of this machine. */
public final class Postgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static Postgres shared;

  private final Path programs;
  private final Path folder;
  private final int port = Programs.freePort();
  private int databases;

  public Postgres() {
    try {
      programs = Programs.require("initdb", debianFolders()).toRealPath().getParent();
      folder = Files.createTempDirectory("winnow-postgres");
      if (ROOT) { // PostgreSQL does not run as root.
        Files.setOwner(
            folder,
            folder
                .getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName("postgres"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    run("initdb", "-U", "winnow", "-A", "trust", "-E", "UTF8", "--no-sync", "data");
    start();
  }

  /** One server for all the tests of a run that do not stop it. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      shared = new Postgres();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  private static Path[] debianFolders() throws IOException {
    Path versions = Path.of("/usr/lib/postgresql");
    try (Stream<Path> found = Files.isDirectory(versions) ? Files.list(versions) : Stream.empty()) {
      return found.map(version -> version.resolve("bin")).toArray(Path[]::new);
    }
  }

  /**
   * The JDBC URL of a new, empty schema, which is far quicker to make and remove than a database.
   */
  public synchronized String newDatabase() {
    String url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=winnow";
    String name = "ledger" + ++databases;
    Jdbi.create(url).useHandle(handle -> handle.execute("CREATE SCHEMA " + name));
    return url + "&currentSchema=" + name;
  }

  /** Creates a database, for a test that cannot work in a schema, and returns its name. */
  public synchronized String newWholeDatabase(String... settings) {
    String name = "whole" + ++databases;
    Jdbi.create("jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=winnow")
        .useHandle(
            handle -> {
              handle.execute("CREATE DATABASE " + name);
              Stream.of(settings)
                  .forEach(setting -> handle.execute("ALTER DATABASE " + name + " SET " + setting));
            });
    return name;
  }

  public int port() {
    return port;
  }

  public void start() {
    run(
        "pg_ctl",
        "start",
        "-w",
        "-D",
        "data",
        "-l",
        "log",
        "-o",
        "-h 127.0.0.1 -p " + port + " -k " + folder);
  }

  /** As in a crash. */
  public void stop() {
    run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
  }

  private void run(String program, String... args) {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(args));
    Programs.run(new ProcessBuilder(command).directory(folder.toFile()));
  }

  @Override
  public void close() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      stop();
    }
    Programs.run(new ProcessBuilder("rm", "-r", folder.toString()));
  }
}
