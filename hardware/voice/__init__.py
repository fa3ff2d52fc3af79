"""The natural voice: eSpeak NG turns text into phonemes, and a small network turns those into sound."""
