class Year { final int number; Year(int number) { this.number = number; } }
