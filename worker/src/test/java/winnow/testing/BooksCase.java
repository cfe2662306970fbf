package winnow.testing;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test that has a ledger to fill. */
public abstract class BooksCase {
  protected static final String MONDAY = "2027-01-04";
  protected static final String TUESDAY = "2027-01-05";

  @AutoClose protected Books books;

  @BeforeEach
  final void openBooks(@TempDir Path folder) {
    books = new Books(folder);
  }

  protected final void use(Database database) {
    books.site.set("ledger.url", database.create(books.site.folder));
  }

  protected final void nextDay() {
    books.clock.advance(Duration.ofDays(1));
  }
}
