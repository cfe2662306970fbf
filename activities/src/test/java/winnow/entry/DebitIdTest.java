package winnow.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DebitIdTest {
  @Test
  void anIdFitsABanksFieldReadsBackAndIsNoIdWithOneWrongCharacter() {
    SplittableRandom random = new SplittableRandom(1);
    for (int run = 0; run < 2000; run++) {
      DebitId id =
          new DebitId(
              DebitId.tagOf(new UUID(random.nextLong(), random.nextLong())),
              random.nextInt(10_000));
      char[] text = id.toString().toCharArray();
      assertThat(id.toString()).matches("[A-Z0-9]{15}");
      assertThat(DebitId.parse(id.toString().toLowerCase(Locale.ROOT))).contains(id);

      int at = random.nextInt(text.length);
      text[at] =
          Character.forDigit((Character.digit(text[at], 36) + random.nextInt(1, 36)) % 36, 36);
      assertThat(DebitId.parse(new String(text))).isEmpty();
    }
  }

  @Test
  void theCheckCharacterIsThatOfIso7064() {
    assertThat(new DebitId("0123456789", 35)).hasToString("W012345678900ZN");
  }
}
