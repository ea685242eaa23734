import unittest

from wording import WordingError, ordinal, percent, shorten


class WordingTest(unittest.TestCase):
    def test_ordinals(self):
        self.assertEqual([ordinal(n) for n in (1, 2, 3, 4, 21, 102)], ["1st", "2nd", "3rd", "4th", "21st", "102nd"])

    def test_teens(self):
        for number in (11, 12, 13, 111):
            self.assertTrue(ordinal(number).endswith("th"))

    def test_percent(self):
        self.assertEqual(percent(1, 4), "25%")
        self.assertEqual(percent(2, 3), "67%")
        self.assertEqual(percent(9, whole=8000), "0%")
        self.assertRaises(WordingError, percent, 1, 0)

    def test_shorten(self):
        self.assertEqual(shorten("Hello,  world\n", 20), "Hello, world")
        self.assertEqual(shorten("Hello, world", 6), "Hello…")
        self.assertEqual(shorten("Crème brûlée", 8, marker="..."), "Crème...")
        self.assertRaises(WordingError, shorten, "Hello", 2, "...")
