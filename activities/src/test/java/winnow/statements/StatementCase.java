package winnow.statements;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import winnow.entry.BadFileException;
import winnow.entry.DebitId;

/** Writes a bank file, and reads it as {@code reconcile} would. */
abstract class StatementCase {
  static final String DEBIT = new DebitId("0123456789", 7).toString();

  @TempDir Path folder;

  List<StatementLine> read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  List<StatementLine> read(byte[] bytes) throws IOException {
    List<StatementLine> lines = new ArrayList<>();
    BankFile.open(ByteSource.wrap(bytes), ZoneOffset.UTC).orElseThrow().read(lines::add);
    return lines;
  }

  List<String> described(String text) throws IOException {
    return read(text).stream().map(StatementLine::describe).toList();
  }

  void assertRefused(String text, String... parts) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadFileException.class)
        .hasMessageContainingAll(parts);
  }
}
