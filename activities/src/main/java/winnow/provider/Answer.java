package winnow.provider;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What came of one send, and when. There is no reply if none arrived whole. */
public record Answer(Verdict verdict, @Nullable Reply reply, Instant at) {}
