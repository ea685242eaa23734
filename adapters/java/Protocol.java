import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.ToNumberPolicy;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Invigil's protocol: it reads a request from each line, calls a handler of Adapter.java, and writes the answer. */
abstract class Protocol {
  /** Gives the value for an input: anything that Gson can write, or a byte[]. */
  interface Handler<T> {
    Object handle(T input, Request request) throws Exception;
  }

  private static final Map<String, Handler<JsonElement>> HANDLERS = new HashMap<>();
  private static final Map<Long, Object> STATES = new HashMap<>();

  /** Gives a kind its handler. Gson reads the input as this type: a JsonElement is exact, and a byte[] is its bytes. */
  static <T> void on(String kind, Class<T> type, Handler<T> handler) {
    HANDLERS.put(kind, (input, request) -> {
      if (type == byte[].class) return handler.handle(type.cast(request.bytes()), request);
      if (request.inputBase64() != null) throw new IllegalArgumentException("the input is bytes: take a byte[]");
      T read = GSON.fromJson(input, type);
      if (read != input) checkUnchanged(input, GSON.toJsonTree(read));
      return handler.handle(read, request);
    });
  }

  /** Gson reads 8.5 and "8" as the long 8, and a case could then pass on an input that it never gave. */
  private static void checkUnchanged(JsonElement given, JsonElement read) {
    if (given instanceof JsonObject all && read instanceof JsonObject kept) {
      for (String name : kept.keySet()) checkUnchanged(all.get(name), kept.get(name));
    } else if (given instanceof JsonArray all && read instanceof JsonArray kept && all.size() == kept.size()) {
      // A set may hold its items in another order.
      var texts = kept.asList().stream().map(String::valueOf).collect(Collectors.toSet());
      for (int at = 0; at < all.size(); at++) {
        if (!texts.contains(all.get(at).toString())) checkUnchanged(all.get(at), kept.get(at));
      }
    } else if (given instanceof JsonPrimitive sent && !sent.toString().equals(read.toString())) {
      boolean isSameNumber = sent.isNumber() && read instanceof JsonPrimitive got && got.isNumber()
          && (got.getAsNumber() instanceof Double || got.getAsNumber() instanceof Float
              || got.getAsBigDecimal().compareTo(sent.getAsBigDecimal()) == 0);
      if (!isSameNumber) throw new IllegalArgumentException("Gson would read " + sent + " as " + read);
    }
  }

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

    /** An object that is made at its first use, and lasts through the turns of one conversation. */
    @SuppressWarnings("unchecked")
    <S> S state(Supplier<S> make) {
      return (S) STATES.computeIfAbsent(conversation, id -> make.get());
    }
  }

  static final Gson GSON = new GsonBuilder().setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
      .serializeNulls().setStrictness(Strictness.STRICT).registerTypeAdapterFactory(new RefuseAnonymous()).create();
  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  private static Object handle(Request request) throws Exception {
    if (request.kind().equals("invigil.echo")) return request.inputBase64() == null ? request.input() : request.bytes();
    if (!HANDLERS.containsKey(request.kind())) throw new IllegalArgumentException("unknown kind " + request.kind());
    return HANDLERS.get(request.kind()).handle(request.input(), request);
  }

  /** Gson would write null for an object of an anonymous or local class, at any depth. */
  private static final class RefuseAnonymous implements TypeAdapterFactory {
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
  private static String answer(Request request) {
    try {
      Object value = handle(request);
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

  private static String line(Request request, String member, Object content) {
    String line = "{\"id\":" + request.id() + ",\"" + member + "\":" + GSON.toJson(content) + "}";
    // UTF-8 would turn a lone surrogate into "?".
    return LONE_SURROGATE.matcher(line).replaceAll(found -> "\\\\u" + Integer.toHexString(found.group().charAt(0)));
  }

  /** Greets with your library's name and version, and answers requests until they end. */
  static void serve(String name, String version, String[] args) throws IOException {
    String protocol = System.getenv().getOrDefault("INVIGIL_PROTOCOL", "1");
    if (!protocol.equals("1")) {
      System.err.println("This adapter speaks protocol 1, not " + protocol + ".");
      System.exit(1);
    }
    // Answers keep the real stdout, flushed at each line. Whatever else is printed goes to stderr.
    var answers = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);

    // Requests from a file leave stdin to a debugger.
    var source = args.length > 0 ? new FileInputStream(args[args.length - 1]) : System.in;
    answers.println(GSON.toJson(Map.of("invigil", 1, "name", name, "version", version)));
    try (var lines = new BufferedReader(new InputStreamReader(source, UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.isBlank()) continue;
        Request request = GSON.fromJson(line, Request.class);
        answers.println(answer(request));
        if (request.conversation() == null || request.last()) STATES.remove(request.conversation());
      }
    }
    // Threads that the library left running would keep the process alive.
    System.exit(0);
  }
}
