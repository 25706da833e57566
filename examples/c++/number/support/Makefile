number-lines: number.cpp
	$(CXX) -std=c++17 number.cpp -o number-lines
