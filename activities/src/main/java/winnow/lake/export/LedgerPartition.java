package winnow.lake.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.Content;
import winnow.lake.store.JsonFile;
import winnow.lake.store.Store;
import winnow.lake.table.ParquetFile;
import winnow.lake.table.Table;
import winnow.workflows.format.Json;

/**
 * One market's file in one date of a ledger's table, and its part of that date's manifest.
 *
 * <p>With one market the manifest is that market's part. With several it has their sums, and their
 * parts under {@code markets}.
 *
 * @param shared whether other markets export to this lake
 */
record LedgerPartition<T>(
    Store store, Table<T> table, LocalDate date, String file, boolean shared) {
  private static final String MARKETS = "markets";
  private static final String FINGERPRINT = "fingerprint";
  private static final ObjectNode NO_MANIFEST = Json.MAPPER.createObjectNode();

  String key() {
    return table.folder(date) + "/" + file;
  }

  boolean isAsOf(String fingerprint) {
    return parts(readManifest()).stream()
        .anyMatch(part -> isOwn(part) && part.path(FINGERPRINT).asText().equals(fingerprint));
  }

  /**
   * Replaces the file if it still has the version that it had before the ledger was read, so that
   * an older reading never replaces a newer one.
   */
  boolean replace(
      @Nullable String version, ParquetFile<T> rows, ObjectNode facts, String fingerprint) {
    Content content = rows.finish();
    // Two files cannot change at once. For an instant the manifest is missing, but it is never
    // wrong.
    if (shared) {
      manifest().update(NO_MANIFEST, known -> merged(others(known), false));
    } else {
      store.deleteForRewrite(manifest().key());
    }
    if (!store.write(key(), content, version)) {
      return false;
    }
    facts
        .put("file", file)
        .put("rows", rows.size().rows())
        .put("bytes", rows.size().bytes())
        .put(FINGERPRINT, fingerprint);
    ObjectNode own =
        (ObjectNode) Json.read(Json.write(facts)); // So that it equals what is read back.
    manifest()
        .update(
            NO_MANIFEST,
            known -> merged(Stream.concat(others(known).stream(), Stream.of(own)).toList(), true));
    return true;
  }

  /** Returns whether there was a file to delete. */
  boolean delete() {
    List<String> files = store.list(table.folder(date));
    if (files.isEmpty()) {
      return false;
    }
    if (others(readManifest()).isEmpty()) {
      store.delete(manifest().key());
    } else {
      manifest().update(NO_MANIFEST, newest -> merged(others(newest), true));
    }
    store.delete(key());
    return files.contains(file);
  }

  private JsonFile<ObjectNode> manifest() {
    return table.manifest(store, date, ObjectNode.class);
  }

  private ObjectNode readManifest() {
    return manifest().read().orElse(NO_MANIFEST);
  }

  private boolean isOwn(JsonNode part) {
    return part.path("file").asText().equals(file);
  }

  private List<ObjectNode> others(ObjectNode manifest) {
    return parts(manifest).stream().filter(part -> !isOwn(part)).toList();
  }

  private static List<ObjectNode> parts(ObjectNode manifest) {
    if (manifest.has(MARKETS)) {
      return manifest.path(MARKETS).valueStream().map(ObjectNode.class::cast).toList();
    }
    return manifest.isEmpty() ? List.of() : List.of(manifest);
  }

  /** Counts are added up, and a flag is true if it is true for each market and none is missing. */
  private ObjectNode merged(List<ObjectNode> parts, boolean noneMissing) {
    if (parts.size() == 1 && noneMissing) {
      return parts.get(0);
    }
    ObjectNode all =
        Json.MAPPER.createObjectNode().put("collection_date", date.toString()).put("rows", 0);
    for (ObjectNode part : parts) {
      for (Map.Entry<String, JsonNode> field : part.properties()) {
        JsonNode soFar = all.path(field.getKey());
        if (field.getValue().isIntegralNumber()) {
          all.put(field.getKey(), soFar.asLong() + field.getValue().asLong());
        } else if (field.getValue().isBoolean()) {
          all.put(field.getKey(), soFar.asBoolean(noneMissing) && field.getValue().asBoolean());
        }
      }
    }
    if (!noneMissing) {
      all.put("complete", false);
    }
    all.putArray(MARKETS).addAll(parts);
    return (ObjectNode) Json.read(Json.write(all));
  }
}
