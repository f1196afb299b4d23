package dev.larch.internal.tree.vector;

/** The inner loops. {@link Codes} describes the layouts; {@link Kernels} chooses the implementation. */
public interface Kernel {
    /** The dot product of two vectors. Its last bits depend on the kernel, so it must not decide a tree's shape. */
    float dot(float[] a, float[] b);

    /** The product of a code with a wide vector. */
    int dotWide(int[] code, int[] wide);

    /** The product of two codes. */
    int dotCodes(int[] a, int[] b);

    /** Adds a multiple of a code to a wide vector. */
    void add(int[] code, int times, int[] wide);

    /** Scales a wide vector so that no component exceeds a bound, into a code's words. Returns its largest component. */
    int pack(int[] wide, int bound, int[] code);
}
