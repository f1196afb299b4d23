package dev.larch.bench.data;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** A file of reference answers, with a line for each question of a data set in its order. */
public final class References {
    private References() {}

    /** Returns the data set as it is if it has answers of its own. */
    public static Dataset add(Path file, Dataset dataset) {
        List<Question> questions = dataset.corpora().stream()
                .flatMap(corpus -> corpus.questions().stream())
                .toList();
        if (questions.stream().anyMatch(question -> question.answer() != null)) {
            return dataset;
        }
        List<String> lines = Source.of(file).text().lines().toList();
        if (lines.size() != questions.size()) {
            throw new DataException(file + " has " + lines.size() + " lines, but " + dataset.name() + " has "
                    + questions.size() + " questions.");
        }
        Iterator<String> answers = lines.iterator();
        return dataset.withQuestions(asked ->
                asked.stream().map(question -> with(question, answers.next())).toList());
    }

    private static Question with(Question question, String answer) {
        return answer.isBlank() || answer.equals("-")
                ? question
                : new Question(
                        question.query(),
                        question.evidence(),
                        question.category(),
                        answer,
                        question.asked(),
                        question.budget());
    }
}
