package dev.larch.onnx;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The modules of sentence-transformers that follow the transformer, and make one vector of its rows.
 *
 * @param width that of the transformer's rows
 * @param poolsPrefix whether the tokens of a prefix count
 * @param weights the files of the dense layers
 */
record Head(
        int width,
        List<Pooling> poolings,
        boolean poolsPrefix,
        List<UnaryOperator<float[]>> steps,
        List<Path> weights,
        int dimensions) {
    private static final String POOLED = "sentence_embedding";
    private static final String SUPPORTED = "Transformer, Pooling, Dense and Normalize";

    static Head of(int width, Pooling pooling) {
        return new Head(width, List.of(pooling), true, List.of(), List.of(), width);
    }

    static Head read(ModelFiles files, int width) {
        Settings modules = files.settings("modules.json");
        Settings pooling = modules.has(Settings.ITEMS) ? Settings.none("") : files.settings("1_Pooling/config.json");
        List<UnaryOperator<float[]>> steps = new ArrayList<>();
        List<Path> weights = new ArrayList<>();
        for (Settings module : modules.list(Settings.ITEMS, Settings.class)) {
            String type = module.text("type", "");
            String folder = module.text("path", "") + "/";
            switch (type.substring(type.lastIndexOf('.') + 1)) {
                case "Transformer" -> {}
                case "Pooling" -> pooling = ModelFiles.parse(part(files, folder + "config.json"));
                case "Normalize" -> steps.add(Head::toUnitLength);
                case "Dense" -> {
                    Settings config = ModelFiles.parse(part(files, folder + "config.json"));
                    Path file = part(files, folder + "model.safetensors");
                    steps.add(dense(config, new Safetensors(file)));
                    weights.add(file);
                }
                default -> throw modules.unsupported("the module " + type, SUPPORTED);
            }
        }
        List<Pooling> poolings = Pooling.of(pooling);
        // Every vector gets unit length in the end.
        if (!steps.isEmpty() && !(steps.get(steps.size() - 1) instanceof Dense)) {
            steps.remove(steps.size() - 1);
        }
        int dimensions = dimensions(files, width * poolings.size(), steps);
        return new Head(width, poolings, pooling.flag("include_prompt", true), steps, weights, dimensions);
    }

    private static Path part(ModelFiles files, String name) {
        return files.find(name)
                .orElseThrow(() ->
                        new IllegalArgumentException(files + " has no " + name + ", which its modules.json needs."));
    }

    private static Dense dense(Settings config, Safetensors weights) {
        String activation = config.text("activation_function", "Tanh");
        if ((!activation.endsWith("Tanh") && !activation.endsWith("Identity")) || config.flag("use_residual", false)) {
            throw config.unsupported("a dense layer with " + activation + " or a residual", "a plain one, or Tanh");
        }
        if (!config.text("module_input_name", POOLED).equals(POOLED)) {
            throw config.unsupported("a dense layer on the tokens", "one on the pooled vector");
        }
        return new Dense(
                weights.get("linear.weight"),
                config.flag("bias", true) ? weights.get("linear.bias") : null,
                activation.endsWith("Tanh"));
    }

    private static int dimensions(ModelFiles files, int pooled, List<UnaryOperator<float[]>> steps) {
        int dimensions = pooled;
        for (UnaryOperator<float[]> step : steps) {
            if (step instanceof Dense dense) {
                if (dense.weight().columns() != dimensions) {
                    throw new IllegalArgumentException("A dense layer of " + files + " takes "
                            + dense.weight().columns() + " values, but gets " + dimensions + ".");
                }
                dimensions = dense.weight().rows();
            }
        }
        return dimensions;
    }

    /** What it does beyond taking the mean or the first token, as part of an id. */
    String extras() {
        boolean plain = poolings.equals(List.of(Pooling.MEAN)) || poolings.equals(List.of(Pooling.CLS));
        return (plain ? "" : poolings.toString())
                + (poolsPrefix ? "" : " without prefix")
                + steps.stream()
                        .map(step -> step instanceof Dense dense ? " dense " + dense.tanh() : " unit")
                        .collect(Collectors.joining());
    }

    /** {@code lead} is the number of tokens in the prefix. */
    float[] apply(float[][] rows, int lead) {
        boolean pooledByGraph = rows.length == 1;
        int expected = pooledByGraph ? dimensions : width;
        if (rows[0].length != expected) {
            throw new IllegalArgumentException("The model gives vectors of " + rows[0].length
                    + " dimensions, but its config.json says " + expected + ". Use the files of one model.");
        }
        if (pooledByGraph) {
            return rows[0];
        }
        FloatBuffer joined = FloatBuffer.allocate(width * poolings.size());
        poolings.forEach(pooling -> joined.put(pooling.apply(rows, poolsPrefix || lead == 0 ? 0 : 1 + lead)));
        float[] vector = joined.array();
        for (UnaryOperator<float[]> step : steps) {
            vector = step.apply(vector);
        }
        return vector;
    }

    static float[] toUnitLength(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += value * value;
        }
        float scale = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
        for (int d = 0; d < vector.length; d++) {
            vector[d] *= scale;
        }
        return vector;
    }
}
