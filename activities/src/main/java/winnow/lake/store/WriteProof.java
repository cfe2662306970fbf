package winnow.lake.store;

import java.util.UUID;

/** Proves that a store honours conditional writes. One that ignored them could double records. */
public final class WriteProof {
  private static final String FOLDER = "_winnow/check";

  /** Writes, reads, lists and deletes one small file. Throws {@link LakeException} on any fault. */
  public static void require(Store store) {
    String name = UUID.randomUUID().toString();
    String key = FOLDER + "/" + name;
    expect(store, store.write(key, Content.of("1"), null), "did not take a new file");
    try {
      String first = store.version(key).orElse("");
      expect(store, !store.write(key, Content.of("2"), null), "ignores If-None-Match on a write");
      expect(
          store,
          store.write(key, Content.of("3"), first),
          "refused a write with the right If-Match");
      expect(store, !store.write(key, Content.of("4"), first), "ignores If-Match on a write");
      expect(
          store,
          store.read(key).filter(file -> file.text().equals("3")).isPresent()
              && store.list(FOLDER).contains(name),
          "does not show a file as it was last written");
    } finally {
      store.delete(key);
    }
  }

  private static void expect(Store store, boolean holds, String fault) {
    if (!holds) {
      throw new LakeException(
          "The lake %s %s, so records could be lost or doubled there.".formatted(store.url(), fault)
              + " Use a store that has conditional writes.");
    }
  }

  private WriteProof() {}
}
