package winnow.jq;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import net.thisptr.jackson.jq.internal.IsolatedScopeQuery;
import net.thisptr.jackson.jq.internal.misc.Pair;
import net.thisptr.jackson.jq.internal.operators.BinaryOperator;
import net.thisptr.jackson.jq.internal.tree.ThisObject;
import org.jspecify.annotations.Nullable;

/** Reads and edits the library's parsed tree. Its nodes have no accessors, hence the reflection. */
final class SyntaxTree {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  static @Nullable Object optional(Object node, String field) {
    return read(node, named(node, field));
  }

  static Object get(Object node, String field) {
    return requireNonNull(optional(node, field));
  }

  static List<?> list(Object node, String field) {
    return (List<?>) get(node, field);
  }

  static void set(Object node, String field, Object value) {
    write(node, named(node, field), value);
  }

  static List<Object> children(Object node) {
    List<Object> children = new ArrayList<>();
    replaceChildren(
        node,
        child -> {
          children.add(child);
          return child;
        });
    return children;
  }

  /** A child is a node or an operator that stands in a field, alone or in a list or a pair. */
  static void replaceChildren(Object node, UnaryOperator<Object> replacement) {
    for (Field field : FIELDS.get(node.getClass())) {
      write(node, field, replaced(read(node, field), replacement));
    }
  }

  private static @Nullable Object replaced(
      @Nullable Object value, UnaryOperator<Object> replacement) {
    if (value instanceof List<?> list) {
      return list.stream().map(item -> replaced(item, replacement)).toList();
    }
    if (value instanceof Pair<?, ?> pair) {
      return Pair.of(replaced(pair._1, replacement), replaced(pair._2, replacement));
    }
    return value != null && isChild(value) ? replacement.apply(value) : value;
  }

  private static boolean isChild(Object value) {
    return value instanceof BinaryOperator
        || value instanceof IsolatedScopeQuery
        || value.getClass().getName().startsWith(ThisObject.class.getPackageName());
  }

  private static Field named(Object node, String name) {
    return FIELDS.get(node.getClass()).stream()
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(node.getClass() + " has no field " + name));
  }

  private static @Nullable Object read(Object node, Field field) {
    try {
      return field.get(node);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void write(Object node, Field field, @Nullable Object value) {
    try {
      field.set(node, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private SyntaxTree() {}
}
