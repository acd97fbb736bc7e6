"""The verifier can fail: it catches each fault that it watches for."""

import hashlib
import json
import unittest

from verifier import Broken, Verifier


class VerifierTest(unittest.TestCase):
    def setUp(self) -> None:
        self.objects: dict[str, bytes] = {}
        self.verifier = Verifier(self.objects.get, grace=3600)
        self.publish(generation=2, offset=20)
        self.verifier.check("a")

    def publish(self, generation: int, offset: int) -> None:
        self.objects[f"a/{generation}/table"] = b"rows"
        self.objects["a/manifest.json"] = json.dumps({
            "paths": {"table": f"{generation}/table"},
            "byline": {
                "generation": generation,
                "files": {"table": {"sha256": hashlib.sha256(b"rows").hexdigest()}},
                "sources": [{"topic": "t", "offsets": [{"partition": 0, "last": offset}]}],
            },
        }).encode()

    def assert_broken(self, words: str) -> None:
        self.assertRaisesRegex(Broken, words, self.verifier.check, "a")

    def test_a_later_generation_passes(self) -> None:
        self.publish(generation=3, offset=21)
        self.verifier.check("a")
        self.assertEqual(self.verifier.generations, 2)

    def test_an_earlier_offset_is_caught(self) -> None:
        self.publish(generation=3, offset=19)
        self.assert_broken("went back")

    def test_a_generation_written_twice_is_caught(self) -> None:
        self.publish(generation=2, offset=21)
        self.assert_broken("another manifest of generation 2")

    def test_a_missing_file_is_caught(self) -> None:
        self.publish(generation=3, offset=21)
        del self.objects["a/3/table"]
        self.assert_broken("missing")

    def test_a_short_file_is_caught(self) -> None:
        self.publish(generation=3, offset=21)
        self.objects["a/3/table"] = b"row"
        self.assert_broken("digest")

    def test_a_deleted_manifest_is_caught(self) -> None:
        del self.objects["a/manifest.json"]
        self.assert_broken("has no manifest")


if __name__ == "__main__":
    unittest.main()
