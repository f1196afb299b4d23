package dev.larch.onnx;

import ai.onnxruntime.platform.Fp16Conversions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A file of weights, mapped and read in place. Its bytes are the length of a JSON header, that header, which gives each
 * tensor's type, shape and place, and the values, little-endian.
 */
final class Safetensors {
    private static final int LONGEST_HEADER = 100_000_000;

    /** A matrix, or a vector as one row. */
    record Tensor(ByteBuffer bytes, String type, int rows, int columns) {
        float get(int row, int column) {
            int at = row * columns + column;
            return switch (type) {
                case "F32" -> bytes.getFloat(at * Float.BYTES);
                case "F16" -> Fp16Conversions.fp16ToFloat(bytes.getShort(at * Short.BYTES));
                default -> Fp16Conversions.bf16ToFloat(bytes.getShort(at * Short.BYTES));
            };
        }

        float[] row(int row) {
            float[] values = new float[columns];
            if (type.equals("F32")) {
                bytes.asFloatBuffer().get(row * columns, values);
            } else {
                for (int column = 0; column < columns; column++) {
                    values[column] = get(row, column);
                }
            }
            return values;
        }

        /** All values, off the heap. */
        FloatBuffer floats() {
            if (type.equals("F32")) {
                return bytes.asFloatBuffer();
            }
            FloatBuffer wide = ByteBuffer.allocateDirect(rows * columns * Float.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asFloatBuffer();
            IntStream.range(0, rows).forEach(row -> wide.put(row(row)));
            return wide.flip();
        }
    }

    private final Path file;
    private final Settings header;
    private final long start;

    Safetensors(Path file) {
        this.file = file;
        long length = map(0, Long.BYTES).getLong();
        if (length < 2 || length > LONGEST_HEADER) {
            throw damaged();
        }
        ByteBuffer mapped = map(Long.BYTES, length);
        byte[] json = new byte[mapped.remaining()];
        mapped.get(json);
        header = Settings.parse(file.toString(), json);
        start = Long.BYTES + length;
        // So that a file that was cut short is named now, and not at the first text.
        map(
                start
                        + header.values().keySet().stream()
                                .mapToLong(name -> offset(name, 1))
                                .max()
                                .orElse(0),
                0);
    }

    Path file() {
        return file;
    }

    boolean has(String name) {
        return header.has(name);
    }

    Tensor get(String name) {
        if (!has(name)) {
            throw new IllegalArgumentException(file + " has no tensor " + name + ". Use the files of one model.");
        }
        String type = header.section(name).text("dtype", "");
        if (!List.of("F32", "F16", "BF16").contains(type)) {
            throw header.unsupported("weights of the type " + type, "F32, F16 and BF16");
        }
        List<Integer> shape = header.section(name).list("shape", Integer.class);
        int rows = shape.size() == 2 ? shape.get(0) : 1;
        int columns = shape.isEmpty() ? 1 : shape.get(shape.size() - 1);
        long size = offset(name, 1) - offset(name, 0);
        if (size != (long) rows * columns * (type.equals("F32") ? Float.BYTES : Short.BYTES)) {
            throw damaged();
        }
        return new Tensor(map(start + offset(name, 0), size), type, rows, columns);
    }

    private long offset(String name, int which) {
        List<Number> offsets = header.section(name).list("data_offsets", Number.class);
        return offsets.size() == 2 ? offsets.get(which).longValue() : 0;
    }

    private ByteBuffer map(long from, long size) {
        try (FileChannel channel = FileChannel.open(file)) {
            if (from < 0 || size < 0 || size > Integer.MAX_VALUE || from + size > channel.size()) {
                throw damaged();
            }
            return channel.map(FileChannel.MapMode.READ_ONLY, from, size).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException e) {
            throw ModelFiles.unreadable(file, e);
        }
    }

    private IllegalArgumentException damaged() {
        return new IllegalArgumentException(file + " is cut short or is not in the safetensors format. Get it again;"
                + " a clone made without Git LFS has only a pointer there.");
    }
}
