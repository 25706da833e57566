sum = nil
STDIN.each_line { |line| sum += line.to_i }
puts sum
