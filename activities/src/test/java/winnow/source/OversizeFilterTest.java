package winnow.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import okio.Buffer;
import okio.Okio;
import org.junit.jupiter.api.Test;

class OversizeFilterTest {
  private static String filtered(String json) throws IOException {
    return Okio.buffer(new OversizeFilter(new Buffer().writeUtf8(json))).readUtf8();
  }

  @Test
  void textThatLooksLikeNestingOrALongNumberPassesWhereverAChunkEnds() throws IOException {
    Random random = new Random(1);
    List<String> pieces =
        List.of("a", "é", "\\\"", "\\\\", "\\u00e9", "[".repeat(201), "7".repeat(1001));
    String json =
        Stream.generate(
                () ->
                    random
                        .ints(12, 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining("", "\"", "\"")))
            .limit(2000)
            .collect(joining(",", "[", "]"));

    assertThat(filtered(json).equals(json)).isTrue();
  }

  @Test
  void aNameIsCutAtItsLimitAndWhatFollowsIsKept() throws IOException {
    String longest = "n".repeat(32 << 10);

    assertThat(filtered("{\"" + longest + "more\":\"b\"}"))
        .isEqualTo("{\"" + longest + "\":\"b\"}");
  }
}
