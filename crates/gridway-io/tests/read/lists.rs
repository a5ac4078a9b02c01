use crate::*;

#[test]
fn lists_of_rows_are_text() {
    for text in [
        "[\"S.#\", \"#.E\"]\n",
        "maps = ['S.#',\n        '#.E',]  # two rows\n",
        "const maze = [\n  \"S.#\", // top\n  \"#.E\"\n];\n",
        "String[] maze = {\"S.#\", \"#.E\"};\n",
        "{\n  \"name\": \"easy\",\n  \"rows\": [\"S.#\", \"#.E\"]\n}\n",
        "solution([\"S.#\",\"#.E\"])\n",
        "('S.#', '#.E')\n",
        "[“S.#”, “#.E”]\n",
        "\"S.#\",\n\"#.E\",\n",
        "[[\"S\", \".\", \"#\"], [\"#\", \".\", \"E\"]]\n",
        "['S', '.', '#']\n['#', '.', 'E']\n",
        "[['S' '.' '#']\n ['#' '.' 'E']]\n",
        "My maze\n[\"S.\\u0023\\n\", \"#.E\\n\"]\n",
    ] {
        for file in savings(text) {
            let map = load(file, &plain());
            assert_eq!(
                (symbols(&map).as_str(), map.warnings()),
                ("S.#/#.E", &[][..]),
                "{text}"
            );
        }
    }
    assert_eq!(symbols(&load("[\" S \", \"   \"]", &plain())), " S /   ");
}

#[test]
fn lists_of_lists_are_tables() {
    for text in [
        "[[0,1,0],[1,1,0]]\n",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [1, 1, 0]\n]\n",
        "grid = np.array([[0., 1., 0.],\n                 [1., 1., 0.]])\n",
        "[[0 1 0]\n [1 1 0]]\n",
        "[[False, True, False], [True, True, False]]\n",
        "[(0, 1, 0), (1, 1, 0)]\n",
        "int grid[2][3] = {{0, 1, 0}, {1, 1, 0}};\n",
        "[0, 1, 0]\n[1, 1, 0]\n",
    ] {
        for file in savings(text) {
            assert_eq!(symbols(&load(file, &plain())), "0,1,0/1,1,0", "{text}");
        }
    }
    assert_eq!(
        costs(&load("[[1.5, null], [None, 2]]", &weighted())),
        "1.5,#/#,2"
    );
    assert_eq!(symbols(&load("[[S, #], [#, E]]", &plain())), "S,#/#,E");
    assert_eq!(
        load("[[0,1],[0,0]]\n[0,0]\n[1,1]\n", &plain())
            .warnings()
            .len(),
        1
    );
}

#[test]
fn brackets_may_be_cells() {
    for rows in ["[][][]/[]S.E.", "#[]#/S..E", "(.)/S.E"] {
        assert_eq!(symbols(&load(rows.replace('/', "\n"), &plain())), rows);
    }
}

#[test]
fn bad_lists_are_refused() {
    for (file, words) in [
        ("[[0,1],[0]]", "row 1 has 1 value"),
        ("[\"S..\", \"#E\"]", "row 1 has 2 cells"),
        ("[[0,1],\n[0,1]", "line 2, column 6"),
        ("[[0,1],[0,,1]]", "line 1, column 11"),
        ("[\"S..\", \"#.E]", "never closed"),
        ("[[0 1 ... 0]\n [1 1 ... 0]]", "not printed"),
        ("[[[0,1]],[[1,0]]]", "three deep"),
        ("[[]]", "empty"),
    ] {
        assert_refused(file, &plain(), words);
    }
    assert!(refusal("[".repeat(100_000), &plain()).is_limit());
}
