package dev.larch.bench.data;

/** Tiny files in the public data sets' formats, with content of our own. */
public final class Samples {
    public static final String LOCOMO = """
            [{"sample_id": "one",
              "conversation": {
                "session_10_date_time": "12:05 am on 2 June, 2023",
                "session_10": [
                  {"dia_id": "D10:1", "speaker": "Mira", "text": "I launched the new kayak from the quay.",
                   "blip_caption": "a photo of a red kayak"},
                  {"dia_id": "D10:2", "speaker": "Olek", "text": "My bees swarmed into the pear tree on Sunday."}],
                "session_2_date_time": "1:56 pm on 8 May, 2023",
                "session_2": [
                  {"dia_id": "D2:1", "speaker": "Olek", "text": "Hello there!"},
                  {"dia_id": "D2:2", "speaker": "Mira", "text": "Hi, good to see you."},
                  {"dia_id": "D2:3", "speaker": "Mira", "text": "I ordered a cedar kayak from a builder in Gdansk."}]},
              "session_summary": {"session_2_summary": "Mira ordered a cedar kayak from a builder in Gdansk."},
              "qa": [
                {"question": "Who built the cedar kayak?", "answer": "a builder", "evidence": ["D:2:03"], "category": 4},
                {"question": "What about the kayak?", "answer": 2, "evidence": ["D2:3; D10:1"], "category": 1},
                {"question": "When did the bees swarm?", "answer": "Sunday", "evidence": ["D10:2"], "category": 2},
                {"question": "Names no turn?", "answer": "no", "evidence": ["D9:9"], "category": 1},
                {"question": "Adversarial?", "evidence": ["D2:1"], "category": 5}]}]
            """;

    static final String LONG_MEM_EVAL = """
            [{"question_id": "q1", "question_type": "knowledge-update", "question": "What do I ride?",
              "answer": "a tandem", "question_date": "2023/05/01 (Mon) 10:00", "answer_session_ids": ["s1"],
              "haystack_session_ids": ["s1"], "haystack_dates": ["2023/04/11 (Tue) 07:47"],
              "haystack_sessions": [[{"role": "user", "content": "I ride a tandem now.", "has_answer": true},
                                     {"role": "assistant", "content": "Enjoy it."}]]},
             {"question_id": "q2_abs", "question_type": "multi-session", "question": "What do I fly?",
              "answer": "Not said.", "question_date": "2023/05/01 (Mon) 10:00", "answer_session_ids": ["s2"],
              "haystack_session_ids": ["s2"], "haystack_dates": ["2023/03/01 (Wed) 09:00"],
              "haystack_sessions": [[{"role": "user", "content": "I sail a dinghy.", "has_answer": true}]]}]
            """;

    static final String FACT_UPDATES = """
            [{"uid": "ferry",
              "sessions": [{"date": "000000", "turns": ["The ferry sails from Oban."]},
                           {"date": "000001", "turns": ["The ferry sails from Mallaig."]}],
              "probing_queries": {"q0": {"q": "[Note: later wins] Which port does the ferry sail from?",
                                         "gold": "Mallaig"}}}]
            """;

    public static final String LONG_HOP = """
            hop_count,fact_1,fact_2,fact_3,ground_truth_answer,graded_question
            1,A frost makes me light the stove.,The stove draws the cat.,,the cat comes,"What follows a frost?

            Options:
            A. the cat comes
            B. the dog leaves"
            """;

    static final String PERSONA = """
            entity_facts,questions
            "['Mira rows.']","[{'text': 'Does Olek row?', 'is_misleading': true, 'distractor': 'Olek',
                                'ground_truth_answer': 'Not known.'}]"
            "['Olek keeps bees.']","[{'text': 'What does Olek keep?', 'ground_truth_answer': 'Bees.'}]"
            """.replace("'", "\"\"");

    private Samples() {}
}
