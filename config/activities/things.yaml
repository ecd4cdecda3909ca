# The words for rooms and things. A sensor's `object`, or else its name, is matched against them.
version: 1

rooms:
  kitchen: [kitchenette]
  dining room: [dining, diningroom]
  living room: [living, livingroom, lounge, sitting room, den, family room]
  bedroom: [bed room]
  bathroom: [bath, toilet, wc, washroom, shower room, ensuite]
  hall: [hallway, entrance, entry, corridor, porch]
  laundry room: [laundry, utility]

things:
  door: {in_many_rooms: true, per_day: 6}
  fridge: {also: [refrigerator], per_day: 10, longest: 5 min}
  freezer: {longest: 5 min}
  pantry: {also: [larder, groceries], per_day: 4}
  cupboard: {also: [cabinet], in_many_rooms: true, per_day: 6}
  drawer: {also: [cutlery], in_many_rooms: true, per_day: 6}
  wardrobe: {also: [closet], per_day: 2}
  pillbox:
    also: [pill box, pills, medicine, medication, medicine cabinet, medicine cupboard, dosette]
    per_day: 0.2
    longest: 15 min
    medicine: true
  stove: {also: [hob, cooker, burner, cooktop], sensed_by: power, longest: 2 h, unattended: 30 min}
  oven: {sensed_by: power, longest: 4 h}
  tap:
    also: [faucet, sink, basin]
    sensed_by: power
    in_many_rooms: true
    per_day: 6
    longest: 20 min
    unattended: 5 min
  shower: {sensed_by: power, longest: 45 min, unattended: 10 min}
  toilet: {also: [flush], verbs: [flush, leave], per_day: 7, stops_itself: true}
  kettle: {sensed_by: power, per_day: 0.5, stops_itself: true}
  microwave: {sensed_by: power, stops_itself: true}
  toaster: {sensed_by: power, stops_itself: true}
  coffee maker: {also: [coffee machine], sensed_by: power, per_day: 0.1, stops_itself: true}
  dishwasher: {sensed_by: power, stops_itself: true}
  washing machine: {also: [washer], sensed_by: power, per_day: 0.05, stops_itself: true}
  washing machine door: {also: [washer door], per_day: 0.2}
  tv: {also: [television, telly], sensed_by: power, per_day: 2}
  phone: {also: [telephone], verbs: [pick up, put down], per_day: 0.5, longest: 3 h}
  bed: {sensed_by: occupancy, verbs: [get into, get out of], per_day: 2, stops_itself: true}
