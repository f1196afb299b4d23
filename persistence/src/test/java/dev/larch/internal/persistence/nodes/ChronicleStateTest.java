package dev.larch.internal.persistence.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChronicleStateTest {
    @Test
    void aMapIsMadeInAClassLoaderOfItsOwnWithNoCompiler() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(new File(entry).toURI().toURL());
        }
        List<String> sought = new ArrayList<>();
        // It stays open, since Chronicle's background thread goes on loading from it.
        URLClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected synchronized Class<?> findClass(String name) throws ClassNotFoundException {
                sought.add(name);
                return super.findClass(name);
            }
        };
        Method anonymous = loader.loadClass(FixedMap.class.getName()).getDeclaredMethod("anonymous", long.class);
        anonymous.setAccessible(true);

        ((AutoCloseable) anonymous.invoke(null, 64 << 10)).close();

        // Chronicle compiles that class once it has sought it in vain.
        assertThat(List.copyOf(sought))
                .contains("net.openhft.chronicle.values.ValueModel")
                .doesNotContain("net.openhft.chronicle.hash.VanillaGlobalMutableState$$Native");
    }
}
