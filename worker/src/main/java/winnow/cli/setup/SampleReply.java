package winnow.cli.setup;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import okio.ByteString;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Display;
import winnow.cli.support.Terminal;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.provider.SampleVerdict;
import winnow.workflows.format.Json;

/** Shows what Winnow would make of a reply that a person has saved in a file. */
final class SampleReply {
  static void show(Terminal terminal, Protocol protocol, Path file, int status) {
    byte[] body;
    try (InputStream input = Files.newInputStream(file)) {
      body = input.readNBytes(Reply.MOST_BYTES + 1);
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be read.");
    }
    if (body.length > Reply.MOST_BYTES) {
      throw new BadInputException(file + " is past the limit of 8 MiB. Such a reply is a doubt.");
    }
    SampleVerdict sample =
        SampleVerdict.read(protocol.reply(), new Reply(status, ByteString.of(body)));
    terminal.say("This reply means: " + Display.meaning(sample.verdict()));
    sample.names().forEach(name -> terminal.say("  names " + Json.write(name)));
  }

  private SampleReply() {}
}
