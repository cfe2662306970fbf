package winnow.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import winnow.provider.Attempt;
import winnow.provider.Verdict;
import winnow.testing.BooksCase;
import winnow.testing.Site;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class StatusTest extends BooksCase {
  @Test
  void aContradictedCallShowsItsEntriesThoughNoneIsOpen() {
    BatchRef list = books.store(MONDAY, true, "[1, 2]");
    Attempt attempt = books.abandon(list);
    books.decide(list, attempt, Decision.CANCEL, null);
    books.answer(list, attempt, new Verdict.Accepted());

    Site.Ran status = books.site.winnow("status");

    assertThat(status.code()).isEqualTo(3);
    assertThat(status.out()).contains("2 entries, cause contradicted, attempt " + attempt.id());
  }
}
