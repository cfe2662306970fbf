package winnow.cli.setup;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import okhttp3.Headers;
import okio.ByteString;
import winnow.cli.support.Display;
import winnow.cli.support.Terminal;
import winnow.operations.BadInputException;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.provider.SampleVerdict;
import winnow.provider.Verdict;
import winnow.workflows.format.Json;

/** Shows what Winnow would make of a reply, or of a look-up's pages, that a person has saved. */
final class SampleReply {
  private static final String KEY = "KEY";

  /** One file is tried both as a call's reply and as a look-up's only page. Several are pages. */
  static void show(Terminal terminal, Protocol protocol, List<Path> files, int status) {
    Lookup lookup = protocol.lookup();
    if (lookup == null && files.size() > 1) {
      throw new BadInputException(
          "Several --reply files are the pages of a look-up, and provider.lookup is not set.");
    }
    List<Reply> samples = files.stream().map(file -> new Reply(status, read(file))).toList();
    if (samples.size() == 1) {
      showReply(terminal, protocol, samples.get(0));
    }
    if (lookup != null) {
      showPages(terminal, lookup, samples);
    }
  }

  private static void showReply(Terminal terminal, Protocol protocol, Reply reply) {
    SampleVerdict sample = SampleVerdict.read(protocol.reply(), reply);
    terminal.say("This reply means: " + Display.meaning(sample.verdict()));
    showNames(terminal, sample);
    Lookup lookup = protocol.lookup();
    if (lookup != null && sample.verdict().kind() == Verdict.Kind.SUBMITTED) {
      try {
        Lookup.Request request = lookup.request(KEY, reply.at("LOCATION"));
        terminal.say(
            "  looked up by "
                + (request.body() == null
                    ? "GET " + request.url()
                    : "POST " + request.url() + " " + request.body()));
      } catch (Lookup.FailedException e) {
        terminal.say("  cannot be looked up: " + explain(e.verdict()));
      }
    }
  }

  private static void showPages(Terminal terminal, Lookup lookup, List<Reply> pages) {
    String subject =
        pages.size() == 1
            ? "As a look-up's only page, it means: "
            : "These " + pages.size() + " pages mean: ";
    int status = pages.get(0).status();
    if (status / 100 != 2) {
      terminal.say(subject + "nothing. A look-up is made again after HTTP " + status + ".");
      return;
    }
    SampleVerdict sample = SampleVerdict.read(lookup, pages);
    Verdict verdict = sample.verdict();
    terminal.say(
        subject
            + (verdict.kind() == Verdict.Kind.UNCLEAR
                ? "nothing, so the look-up is made again. " + explain(verdict)
                : Display.meaning(verdict)));
    showNames(terminal, sample);
    for (int at = 0; at < pages.size(); at++) {
      String page = "  page " + (at + 1);
      try {
        terminal.say(
            lookup
                .nextUrl(pages.get(at).body(), KEY, "URL", Headers.of())
                .map(next -> page + " leads to " + next)
                .orElse(page + " is the last"));
      } catch (Lookup.FailedException e) {
        terminal.say(page + " ends the look-up with no answer: " + explain(e.verdict()));
      }
    }
  }

  private static String explain(Verdict unclear) {
    return (unclear.why() + " " + unclear.detail()).strip();
  }

  private static void showNames(Terminal terminal, SampleVerdict sample) {
    sample.names().forEach(name -> terminal.say("  names " + Json.write(name)));
  }

  private static ByteString read(Path file) {
    byte[] body;
    try (InputStream input = Files.newInputStream(file)) {
      body = input.readNBytes(Reply.MOST_BYTES + 1);
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be read.");
    }
    if (body.length > Reply.MOST_BYTES) {
      throw new BadInputException(file + " is past the limit of 8 MiB. Such a reply is a doubt.");
    }
    return ByteString.of(body);
  }

  private SampleReply() {}
}
