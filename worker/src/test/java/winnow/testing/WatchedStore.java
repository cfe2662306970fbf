package winnow.testing;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import winnow.lake.store.Content;
import winnow.lake.store.Store;

/** A real store that calls a test before and after each write, so that the test can step in. */
public record WatchedStore(Store store, Consumer<String> aroundWrite) implements Store {
  @Override
  public boolean write(String key, Content content, String expected) {
    aroundWrite.accept("before " + key);
    boolean written = store.write(key, content, expected);
    aroundWrite.accept("after " + key);
    return written;
  }

  @Override
  public String url() {
    return store.url();
  }

  @Override
  public Optional<Versioned> read(String key) {
    return store.read(key);
  }

  @Override
  public InputStream open(String key) throws IOException {
    return store.open(key);
  }

  @Override
  public Optional<Tail> readTail(String key, int bytes) {
    return store.readTail(key, bytes);
  }

  @Override
  public Optional<String> version(String key) {
    return store.version(key);
  }

  @Override
  public List<String> list(String folder) {
    return store.list(folder);
  }

  @Override
  public List<Listed> files(String folder) {
    return store.files(folder);
  }

  @Override
  public void delete(String key) {
    store.delete(key);
  }

  @Override
  public void close() {
    store.close();
  }
}
