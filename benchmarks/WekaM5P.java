import java.io.FileReader;
import weka.classifiers.trees.M5P;
import weka.core.Instances;

/** For each pair of ARFF files (train, test), print M5P's fit time and predictions. */
public class WekaM5P {
    public static void main(String[] files) throws Exception {
        Instances[] tables = new Instances[files.length];
        for (int i = 0; i < files.length; i++) {
            tables[i] = new Instances(new FileReader(files[i]));
            tables[i].setClassIndex(tables[i].numAttributes() - 1);
        }
        // Two passes: the first warms up the JVM's compiler, and is not printed.
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < files.length; i += 2) {
                M5P model = new M5P();
                long start = System.nanoTime();
                model.buildClassifier(tables[i]);
                StringBuilder line = new StringBuilder();
                line.append((System.nanoTime() - start) / 1e9);
                for (int row = 0; row < tables[i + 1].numInstances(); row++) {
                    line.append(' ').append(model.classifyInstance(tables[i + 1].instance(row)));
                }
                if (pass == 1) System.out.println(line);
            }
        }
    }
}
