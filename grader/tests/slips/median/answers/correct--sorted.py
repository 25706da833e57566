def main():
    n = int(input())
    data = sorted(map(int, input().split()))
    print("Sorted:", *data)
    if n % 2:
        median = data[n // 2]
    else:
        median = (data[n // 2 - 1] + data[n // 2]) / 2
    print("Median: %.1f" % median)


if __name__ == "__main__":
    main()
