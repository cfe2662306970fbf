package winnow.cli.bank;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import winnow.cli.support.TemporaryFolder;
import winnow.cli.support.Terminal;
import winnow.ledger.bank.LineResult;
import winnow.workflows.Reconciliation;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Prints what came of a statement. A million lines may be unmatched, so text shows the first of
 * them, and JSON passes through a temporary file.
 */
final class ReconcileOutput implements Consumer<LineResult>, AutoCloseable {
  private static final int MOST_SHOWN = 20;

  private final TemporaryFolder scratch = new TemporaryFolder();
  private final PrintWriter unmatchedJson;
  private final Section returned = new Section("Returned");
  private final Section unmatchedReturns = new Section("Returns that did not match");
  private final Section unclear = new Section("Lines in question");
  private final Section unmatchedSettlements = new Section("Settlements that did not match");
  private final Section notices =
      new Section("Notices of change. The file has each account's new details");
  private final boolean json;
  private String separator = "";

  private static final class Section {
    private final String title;
    private final List<String> shown = new ArrayList<>();
    private long count;

    Section(String title) {
      this.title = title;
    }

    void add(LineResult result) {
      if (++count <= MOST_SHOWN) {
        String number = result.number() == null ? "" : "bank line " + result.number() + ": ";
        String place = " (" + result.statement() + ":" + result.line().place() + ")";
        boolean hasWhy = result.why() != null && result.kind() != LineResult.Kind.NOTICE;
        shown.add(number + result.line().describe() + place + (hasWhy ? ": " + result.why() : ""));
      }
    }

    void print(Consumer<String> out) {
      if (count > 0) {
        out.accept(title + ":");
        shown.forEach(line -> out.accept("  " + line));
      }
      if (count > MOST_SHOWN) {
        out.accept("  and " + Text.number(count - MOST_SHOWN) + " more");
      }
    }
  }

  ReconcileOutput(boolean json) throws IOException {
    this.json = json;
    this.unmatchedJson = new PrintWriter(Files.newBufferedWriter(scratch.file("unmatched")));
  }

  @Override
  public void accept(LineResult result) {
    switch (result.kind()) {
      case RETURNED -> returned.add(result);
      case NOTICE -> notices.add(result);
      case UNMATCHED, UNCLEAR -> {
        boolean inQuestion = result.kind() == LineResult.Kind.UNCLEAR;
        (inQuestion ? unclear : result.needsAPerson() ? unmatchedReturns : unmatchedSettlements)
            .add(result);
        if (json) {
          unmatchedJson.append(separator).append("\n  ").append(Json.write(result.json()));
          separator = ",";
        }
      }
      case SETTLED, NO_CHANGE, OTHER_MONEY -> {}
    }
  }

  void print(Terminal terminal, Reconciliation total) throws IOException {
    if (!json) {
      terminal.say(total.summary());
      Stream.of(returned, notices, unmatchedSettlements, unmatchedReturns, unclear)
          .forEach(section -> section.print(terminal::say));
      return;
    }
    notices.print(terminal::note);
    if (unmatchedJson.checkError()) { // It flushes, too.
      throw new IOException("The unmatched lines could not be written to a temporary file");
    }
    String counts =
        "\"settled\": %s, \"returned\": %s, \"unchanged\": %s, \"other\": %s"
            .formatted(total.settled(), total.returned(), total.unchanged(), total.other());
    terminal.out().append("{" + counts + ", \"unmatched\": [");
    try (Reader lines = Files.newBufferedReader(scratch.file("unmatched"))) {
      lines.transferTo(terminal.out());
    }
    terminal.out().println("]}");
  }

  @Override
  public void close() {
    unmatchedJson.close();
    scratch.close();
  }
}
