package winnow.provider;

import org.jspecify.annotations.Nullable;

/**
 * The shapes of the provider's request and reply. The default protocol is just their defaults.
 *
 * @param lookup null unless the provider can be asked what came of a call
 */
public record Protocol(RequestWriter request, ReplyRules reply, @Nullable Lookup lookup) {
  public Verdict read(Reply reply, CallEntries call, boolean allowFullRejection) {
    return this.reply.read(reply, call, allowFullRejection);
  }
}
