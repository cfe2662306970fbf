package winnow.statements;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;
import winnow.workflows.format.Text;

/** Reads a NACHA return file, and checks each batch and the file against their control records. */
final class NachaReader {
  private static final int WIDTH = 94;
  private static final long HASH_MODULUS = 10_000_000_000L;
  private static final Set<String> RETURNED_DEBITS = Set.of("26", "36", "46", "56");

  /** One bank marks its own rejections with this in place of the trace number, and no addenda. */
  private static final String REJECTED = "REJ";

  /** One record. Columns count from 1, as in NACHA's own tables. */
  private record Card(long line, String text) {
    char type() {
      return text.charAt(0);
    }

    String columns(int first, int last) {
      return text.substring(first - 1, last).strip();
    }

    long number(int first, int last) {
      String digits = columns(first, last);
      if (digits.isEmpty() || !digits.chars().allMatch(c -> c >= '0' && c <= '9')) {
        throw BadFileException.at(
            line, digits, "columns " + first + " to " + last + " must hold a number");
      }
      return Long.parseLong(digits);
    }
  }

  /** What a control record adds up. The hash is the sum of the banks' routing numbers. */
  private record Totals(long records, long hash, long debitCents, long creditCents) {
    static final Totals NONE = new Totals(0, 0, 0, 0);

    Totals plus(Totals more) {
      return new Totals(
          records + more.records,
          (hash + more.hash) % HASH_MODULUS,
          debitCents + more.debitCents,
          creditCents + more.creditCents);
    }

    @Override
    public String toString() {
      return "%s, debits of %s, credits of %s and the hash %s"
          .formatted(
              Text.count(records, "record"),
              BigDecimal.valueOf(debitCents, 2),
              BigDecimal.valueOf(creditCents, 2),
              hash);
    }
  }

  private final PushbackReader input;
  private final Consumer<StatementLine> lines;
  private long line;
  private @Nullable Card next;
  private long entries;
  private long answers;

  NachaReader(Reader input, Consumer<StatementLine> lines) {
    this.input = new PushbackReader(input);
    this.lines = lines;
  }

  /** Some banks put several files into one download. */
  void read() throws IOException {
    next = readCard();
    do {
      readFile();
      while (next != null && next.text().strip().matches("9+")) {
        next = readCard(); // Filler, up to a multiple of ten records.
      }
    } while (next != null);
    if (entries > 0 && answers == 0) {
      throw new BadFileException(
          "it is a NACHA file of payments, with no return or notice of change. Give the bank's return file");
    }
  }

  private void readFile() throws IOException {
    LocalDate date = creationDate(take('1', "a file header"));
    Totals totals = Totals.NONE;
    long batches = 0;
    for (; nextIs('5'); batches++) {
      totals = totals.plus(readBatch(date));
    }
    Card control = take('9', "the file's control record");
    check(control, 14, 21, totals, "file");
    if (control.number(2, 7) != batches) {
      throw new BadFileException(
          control.line(),
          "the file's control totals are wrong: they give %s as the number of batches, and it holds %s"
              .formatted(control.number(2, 7), batches));
    }
  }

  private Totals readBatch(LocalDate date) throws IOException {
    // An international entry has the account number where others have the sender's ID.
    boolean hasIds = !take('5', "a batch header").columns(51, 53).equals("IAT");
    Totals totals = Totals.NONE;
    while (nextIs('6')) {
      Card entry = take('6', "an entry");
      Card answer = null;
      long records = 1;
      for (; nextIs('7'); records++) {
        Card addenda = take('7', "an addenda record");
        answer = Set.of("98", "99").contains(addenda.columns(2, 3)) ? addenda : answer;
      }
      long cents = entry.number(30, 39);
      boolean debit = entry.number(3, 3) >= 5;
      totals =
          totals.plus(
              new Totals(records, entry.number(4, 11), debit ? cents : 0, debit ? 0 : cents));
      entries++;
      answers += answer != null || isRejected(entry) ? 1 : 0;
      lines.accept(lineOf(entry, answer, hasIds, date));
    }
    check(take('8', "the batch's control record"), 5, 10, totals, "batch");
    return totals;
  }

  private static boolean isRejected(Card entry) {
    return entry.columns(80, 82).equals(REJECTED);
  }

  private StatementLine lineOf(Card entry, @Nullable Card answer, boolean hasIds, LocalDate date) {
    boolean returnedDebit = RETURNED_DEBITS.contains(entry.columns(2, 3));
    if (answer == null && returnedDebit && next != null && !isRejected(entry)) {
      throw new BadFileException(entry.line(), "this return lacks its addenda record");
    }
    Ids ids = hasIds ? Ids.ofSender(Text.line(entry.columns(40, 54), WIDTH), null) : Ids.NONE;
    boolean notice = answer != null && answer.columns(2, 3).equals("98");
    boolean debitCameBack = entry.number(3, 3) >= 5 && (answer != null || isRejected(entry));
    if (!notice && !debitCameBack && ids.debitId() == null) {
      return StatementLine.other(entry.line());
    }
    boolean plainReturn = returnedDebit && answer != null && !isRejected(entry);
    Kind kind = notice ? Kind.NOTICE : plainReturn ? Kind.RETURNED : Kind.UNCLEAR;
    String code = answer != null ? answer.columns(4, 6) : isRejected(entry) ? REJECTED : null;
    return new StatementLine(
        kind,
        entry.line(),
        ids,
        notice ? null : BigDecimal.valueOf(entry.number(30, 39), 2),
        notice ? null : "USD",
        code == null ? null : Text.line(code, WIDTH),
        date,
        List.of(),
        null,
        answer == null ? entry.columns(80, 94) : answer.columns(7, 21),
        kind == Kind.UNCLEAR ? Question.NACHA_ENTRY : null);
  }

  /** The hash and the two sums follow the count of records, in both kinds of control record. */
  private static void check(Card control, int countFrom, int countTo, Totals found, String of) {
    Totals stated =
        new Totals(
            control.number(countFrom, countTo),
            control.number(countTo + 1, countTo + 10),
            control.number(countTo + 11, countTo + 22),
            control.number(countTo + 23, countTo + 34));
    if (!stated.equals(found)) {
      throw new BadFileException(
          control.line(),
          "the %s's control totals are wrong: they give %s, but it holds %s. Download it from the bank again"
              .formatted(of, stated, found));
    }
  }

  private static LocalDate creationDate(Card header) {
    try {
      return LocalDate.parse("20" + header.columns(24, 29), DateTimeFormatter.BASIC_ISO_DATE);
    } catch (DateTimeException e) {
      throw BadFileException.at(
          header.line(),
          header.columns(24, 29),
          "columns 24 to 29 must hold the file's date, as YYMMDD");
    }
  }

  private boolean nextIs(char type) {
    return next != null && next.type() == type;
  }

  private Card take(char type, String what) throws IOException {
    Card card = next;
    if (card == null || card.type() != type) {
      throw new BadFileException(
          card == null ? line : card.line(),
          "this NACHA file is cut off or is a fragment: %s (type %s) must come %s"
              .formatted(what, type, card == null ? "next, but the file ends" : "here"));
    }
    next = readCard();
    return card;
  }

  /** A record ends at a line break or after 94 characters. Blanks at its end may have been cut. */
  private @Nullable Card readCard() throws IOException {
    int character = input.read();
    while (character >= 0 && (character <= ' ' || character == '\uFEFF')) {
      character = input.read();
    }
    StringBuilder text = new StringBuilder(WIDTH);
    while (character >= 0 && character != '\n' && character != '\r' && text.length() < WIDTH) {
      text.append((char) character);
      character = input.read();
    }
    if (character >= 0) {
      input.unread(character);
    }
    return text.isEmpty() ? null : new Card(++line, text + " ".repeat(WIDTH - text.length()));
  }
}
