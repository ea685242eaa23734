import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An Invigil adapter: it reads a request from each line, calls your library, and writes the answer. */
public final class Adapter {
  // ---- Your code. ----

  static final Map<String, Object> GREETING = Map.of("invigil", 1, "name", "my-library", "version", "0.1.0");

  /** Lasts through the turns of one conversation. */
  static final class State {
    BigInteger total = BigInteger.ZERO;
  }

  /** Gives the value for a request: anything that Gson can write, or a byte[]. */
  static Object handle(Request request, State state) throws Exception {
    switch (request.kind()) {
      case "slugify" -> {
        String text = request.input().getAsString().strip();
        if (text.isEmpty()) throw new Refusal("EmptyInput", "there is nothing to make a slug of");
        return text.toLowerCase(Locale.ROOT).replaceAll("\\s+", "-");
      }
      case "count" -> {
        JsonObject step = request.input().getAsJsonObject();
        state.total = state.total.add(step.get(step.has("start") ? "start" : "add").getAsBigInteger());
        return state.total;
      }
      default -> throw new IllegalArgumentException("unknown kind " + request.kind());
    }
  }

  // ---- The protocol. Nothing below needs to change. ----

  /** Throw this where your library rejects the input. Any other exception is a fault, which never passes. */
  static final class Refusal extends Exception {
    final String name;
    final JsonElement data;

    Refusal(String name, String message) {
      this(name, message, null);
    }

    /** The data is anything that Gson can write, for a pattern to judge. */
    Refusal(String name, String message, Object data) {
      super(String.valueOf(message));
      this.name = name;
      this.data = data == null ? null : GSON.toJsonTree(data);
    }
  }

  /** Throw this, with the id of a gap, for what your library does not implement. */
  static final class Skip extends Exception {
    Skip(String gap) {
      super(gap);
    }
  }

  /**
   * Numbers in the input keep their spelling. Input that is not text comes in inputBase64 instead. A case may have the
   * url of a scripted server, and a folder that outlasts a restart.
   */
  record Request(
      long id, String kind, JsonElement input, String inputBase64, String now, String url, String folder,
      Long conversation, boolean last) {
    byte[] bytes() {
      return inputBase64 == null ? input.getAsString().getBytes(UTF_8) : Base64.getDecoder().decode(inputBase64);
    }
  }

  static final Gson GSON = new GsonBuilder()
      .serializeNulls().setStrictness(Strictness.STRICT).registerTypeAdapterFactory(new RefuseAnonymous()).create();
  static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  static Object echo(Request request) {
    return request.inputBase64() == null ? request.input() : request.bytes();
  }

  /** Gson would write null for an object of an anonymous or local class, at any depth. */
  static final class RefuseAnonymous implements TypeAdapterFactory {
    @Override
    public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
      Class<?> type = token.getRawType();
      boolean isUnnamed = type.isAnonymousClass() || (type.isLocalClass() && !type.isRecord());
      if (!isUnnamed || Stream.of(Map.class, Collection.class, Enum.class).anyMatch(c -> c.isAssignableFrom(type))) {
        return null;
      }
      throw new IllegalArgumentException("Gson would write null for a " + type.getName());
    }
  }

  /** The line that answers a request. */
  static String answer(Request request, State state) {
    try {
      Object value = request.kind().equals("invigil.echo") ? echo(request) : handle(request, state);
      return value instanceof byte[] bytes
          ? line(request, "valueBase64", Base64.getEncoder().encodeToString(bytes))
          : line(request, "value", value);
    } catch (Refusal refusal) {
      var error = new HashMap<String, Object>(Map.of("name", refusal.name, "message", refusal.getMessage()));
      if (refusal.data != null) error.put("data", refusal.data);
      return line(request, "error", error);
    } catch (Skip skip) {
      return line(request, "skip", skip.getMessage());
    } catch (Exception | StackOverflowError bug) {
      bug.printStackTrace();
      return line(request, "fault", bug.toString());
    }
  }

  static String line(Request request, String member, Object content) {
    String line = "{\"id\":" + request.id() + ",\"" + member + "\":" + GSON.toJson(content) + "}";
    // UTF-8 would turn a lone surrogate into "?".
    return LONE_SURROGATE.matcher(line).replaceAll(found -> "\\\\u" + Integer.toHexString(found.group().charAt(0)));
  }

  public static void main(String[] args) throws IOException {
    String version = System.getenv().getOrDefault("INVIGIL_PROTOCOL", "1");
    if (!version.equals("1")) {
      System.err.println("This adapter speaks protocol 1, not " + version + ".");
      System.exit(1);
    }
    // Answers keep the real stdout, flushed at each line. Whatever else is printed goes to stderr.
    var answers = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);

    // Requests from a file leave stdin to a debugger.
    var source = args.length > 0 ? new FileInputStream(args[args.length - 1]) : System.in;
    var conversations = new HashMap<Long, State>();
    answers.println(GSON.toJson(GREETING));
    try (var lines = new BufferedReader(new InputStreamReader(source, UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.isBlank()) continue;
        Request request = GSON.fromJson(line, Request.class);
        State state = conversations.computeIfAbsent(request.conversation(), id -> new State());
        answers.println(answer(request, state));
        if (request.conversation() == null || request.last()) conversations.remove(request.conversation());
      }
    }
    // Threads that the library left running would keep the process alive.
    System.exit(0);
  }
}
