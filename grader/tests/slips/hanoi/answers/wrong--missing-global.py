steps = 0


def hanoi(disks, origin, goal, buffer):
    if disks > 0:
        hanoi(disks - 1, origin, buffer, goal)
        print(f"Move disk {disks} from {origin} to {goal}")
        steps += 1
        hanoi(disks - 1, buffer, goal, origin)


how_many = int(input())
pegs = input().split()
hanoi(how_many, pegs[0], pegs[1], pegs[2])
print(f"Total moves: {steps}")
