total :: [Integer] -> Integer
total numbers = head numbers + total (tail numbers)

main :: IO ()
main = getContents >>= print . total . map read . lines
