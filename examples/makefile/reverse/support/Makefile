backwards: list.o
	$(CC) -o backwards list.o
