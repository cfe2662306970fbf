package winnow.cli.setup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.ByteString;
import winnow.config.Config;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Remote;
import winnow.http.Signer;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.provider.WrittenRequest;
import winnow.workflows.format.Json;

/** Tries the provider's credentials for {@code winnow check}, without calling the provider. */
record ProviderCheck(Config config, Endpoint provider) {
  private static final String MADE_UP_ENTRY =
      "{\"user_id\": 1, \"reference\": \"sample\", \"amount\": 1, \"currency\": \"EUR\"}";

  /** {@code entry} goes into the sample that is signed. */
  String run(Optional<Entry> entry) throws NoTokenException {
    var unused = new Remote(provider, config.secrets(), config.clock()).access();
    Signer signer = provider.signer();
    if (signer != null) {
      signSamples(
          signer,
          entry.orElseGet(() -> config.entryRules().check(1, Json.read(MADE_UP_ENTRY)).entry()));
    }
    return provider
        + ", not called"
        + (provider.oauth2() == null ? "" : "; got a token")
        + (signer == null ? "" : "; signed a sample")
        + leadDaysWarning();
  }

  private void signSamples(Signer signer, Entry entry) {
    Protocol protocol = config.provider().protocol();
    UUID key = new UUID(0, 0);
    LocalDate today = config.today();
    Debit debit = new Debit(entry, new DebitId(DebitId.tagOf(key), 0), 1);
    ByteString body =
        protocol.request().write(List.of(debit), key.toString(), today, today)
                instanceof WrittenRequest.Body written
            ? written.bytes()
            : ByteString.encodeUtf8("{}");
    sign(signer, new Request.Builder().post(RequestBody.create(body, null)));
    Lookup lookup = protocol.lookup();
    if (lookup != null && lookup.body() == null) {
      sign(signer, new Request.Builder().get());
    }
  }

  private void sign(Signer signer, Request.Builder sample) {
    Request request = sample.url(provider.url()).build();
    try {
      var unused = signer.sign(request, config.clock().instant(), config.secrets());
    } catch (Signer.FailedException e) {
      throw new CheckFailedException(
          "a sample " + request.method() + " cannot be signed. " + e.detail());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String leadDaysWarning() {
    boolean hasDate =
        config.provider().requestMentions("$value_date")
            || config.provider().requestMentions("$date");
    return config.calendar().leadDays() == 0 || hasDate
        ? ""
        : "%nWarning: calendar.lead_days sends each list early, but provider.request does not use $value_date. Unless the entries carry a date, the provider may charge them early."
            .formatted();
  }
}
