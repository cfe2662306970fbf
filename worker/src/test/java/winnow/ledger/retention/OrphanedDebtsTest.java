package winnow.ledger.retention;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.provider.Attempt;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class OrphanedDebtsTest extends BooksCase {
  @ParameterizedTest
  @EnumSource
  void aReferenceThatIsSentWhileAPurgeRunsIsStillCollectedOnce(Database database)
      throws IOException {
    use(database);
    String debt = "[{'user_id': 1, 'reference': 'a'}]";
    books.rejects.put("1", "no funds");
    books.daily(debt);
    books.rejects.clear();
    nextDay();
    books.ledger().change(tx -> tx.update("DELETE FROM entry"));
    Path found = books.site.folder.resolve("found");
    OrphanedDebts.Horizon horizon = OrphanedDebts.find(books.ledger(), found);
    assertThat(found).hasContent("a");
    BatchRef list = books.store(TUESDAY, true, debt);
    Attempt attempt = books.doubt(list);

    books.ledger().change(tx -> OrphanedDebts.forget(tx, List.of("a"), horizon));

    books.decide(list, attempt, Decision.COLLECTED, null);
    nextDay();
    books.daily(debt);
    assertThat(books.sent).containsExactly("1", "1");
  }
}
