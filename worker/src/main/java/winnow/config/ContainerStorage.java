package winnow.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import winnow.ledger.db.Ledger;

/**
 * Keeps a worker in Winnow's image from using a SQLite file on the container's own file system.
 * That file would go with the container, and the next worker would charge its users again.
 */
public final class ContainerStorage {
  /** The image sets it. Outside a container, a ledger on the root file system is fine. */
  static final String ROOT = "WINNOW_CONTAINER_ROOT";

  public static void requireLasting(String ledgerUrl, Map<String, String> environment) {
    String root = environment.getOrDefault(ROOT, "");
    if (root.isEmpty() || !ledgerUrl.startsWith("jdbc:sqlite:")) {
      return;
    }
    Path file = Path.of(Ledger.nameOf(ledgerUrl));
    if (isOnFileSystemOf(Path.of(root), file)) {
      throw new ConfigException(
          "The ledger "
              + file
              + " would be lost with this container, and users could then be charged twice. Nothing was sent."
              + " Set ledger.url to PostgreSQL, or to a file on a mounted volume.");
    }
  }

  private static boolean isOnFileSystemOf(Path root, Path file) {
    try {
      return Files.getFileStore(root).equals(Files.getFileStore(file.resolveSibling(".")));
    } catch (IOException noSuchFolder) {
      return false; // Opening the ledger says so.
    }
  }

  private ContainerStorage() {}
}
