import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

public final class Adapter extends Protocol { // Your Invigil adapter. Protocol.java needs no change.
  record Step(long start, long add) {}

  public static void main(String[] args) throws Exception {
    on("slugify", String.class, (text, request) -> {
      if (text.isBlank()) throw new Refusal("EmptyInput", "there is nothing to make a slug of");
      return text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", "-");
    });
    on("count", Step.class, (step, request) -> request.state(AtomicLong::new).addAndGet(step.start() + step.add()));
    serve("my-library", "0.1.0", args);
  }
}
