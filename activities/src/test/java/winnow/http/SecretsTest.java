package winnow.http;

import static org.assertj.core.api.Assertions.assertThat;

import okio.ByteString;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void aSecretWithLettersOutsideAsciiIsBlankedInAReplysBytes() {
    Secrets secrets = new Secrets();
    secrets.add("pässword");

    assertThat(secrets.blank(ByteString.encodeUtf8("José gave pässword")).utf8())
        .isEqualTo("José gave [secret]");
  }
}
